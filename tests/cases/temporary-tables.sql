-- Reference: hive3
create temporary table scratch (k int, v string) row format delimited fields terminated by '\t';
LOAD DATA LOCAL INPATH '${data}/pairs.tsv' INTO TABLE scratch;
INSERT INTO ${name}.scratch VALUES (4, 'four');
SELECT * FROM scratch;
--> 1	one
--> 2	two
--> 3	three
--> 4	four
SELECT count(*) FROM scratch;
--> 4
CREATE TEMPORARY TABLE scratch (k int);
--> error
CREATE TEMPORARY TABLE IF NOT EXISTS scratch (k int);
INSERT OVERWRITE TABLE scratch SELECT k + 1, v FROM scratch WHERE k > 2;
SELECT * FROM scratch;
--> 4	three
--> 5	four
CREATE TEMPORARY TABLE copied STORED AS ORC AS SELECT k, upper(v) AS v FROM scratch;
SELECT * FROM scratch s JOIN copied c ON s.k = c.k;
--> 4	three	4	THREE
--> 5	four	5	FOUR
CREATE TEMPORARY TABLE alike LIKE scratch;
SELECT count(*) FROM alike;
--> 0
ALTER TABLE copied ADD COLUMNS (w int);
SELECT * FROM copied;
--> 4	THREE	NULL
--> 5	FOUR	NULL
ALTER TABLE copied RENAME TO renamed;
SELECT count(*) FROM renamed;
--> 2
SELECT count(*) FROM copied;
--> error
CREATE TABLE lasting AS SELECT * FROM renamed;
TRUNCATE TABLE renamed;
SELECT count(*) FROM renamed;
--> 0
DROP TABLE renamed;
SELECT count(*) FROM renamed;
--> error
SELECT * FROM lasting;
--> 4	THREE	NULL
--> 5	FOUR	NULL
CREATE TEMPORARY TABLE bucketed (k int) CLUSTERED BY (k) SORTED BY (k DESC) INTO 2 BUCKETS TBLPROPERTIES ('bucketing_version'='1');
INSERT INTO bucketed VALUES (1), (2), (3), (4);
SELECT * FROM bucketed TABLESAMPLE (BUCKET 2 OUT OF 2);
--> 1
--> 3
CREATE TEMPORARY TABLE parted (k int) PARTITIONED BY (day string);
--> error
--! put ${data}/pairs.tsv ${tmp}/outside/rows
CREATE TEMPORARY EXTERNAL TABLE borrowed (k int, v string) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' LOCATION '${tmp}/outside';
SELECT count(*) FROM borrowed;
--> 3
DROP TABLE borrowed;
--! files ${tmp}/outside
--> 1
DROP TABLE bucketed;
DROP TABLE alike PURGE;
DROP TABLE IF EXISTS scratch;
--! folders ${db}
--> lasting
