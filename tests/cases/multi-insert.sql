-- Reference: hive3
SET hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE pairs (k int, v string) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t';
LOAD DATA LOCAL INPATH '${data}/pairs.tsv' INTO TABLE pairs;
CREATE TABLE bucketed (k int) PARTITIONED BY (p string) CLUSTERED BY (k) INTO 2 BUCKETS TBLPROPERTIES ('bucketing_version'='1');
CREATE TABLE columnar (k int) PARTITIONED BY (p string) STORED AS ORC;
CREATE TABLE flat (k int);
-- New partitions in two tables, and then old ones in both.
FROM pairs
INSERT OVERWRITE TABLE bucketed PARTITION (p='low') SELECT k WHERE k < 3
INSERT OVERWRITE TABLE bucketed PARTITION (p='high') SELECT k WHERE k = 3
INSERT INTO columnar PARTITION (p) SELECT k, v
INSERT INTO flat SELECT DISTINCT k % 2;
FROM pairs
INSERT INTO bucketed PARTITION (p='high') SELECT k + 10 WHERE k = 1
INSERT OVERWRITE TABLE columnar PARTITION (p='one') SELECT k + 20 WHERE k = 2
INSERT OVERWRITE TABLE flat SELECT count(*);
SELECT * FROM bucketed;
--> 1	low
--> 11	high
--> 2	low
--> 3	high
SELECT * FROM columnar;
--> 2	two
--> 22	one
--> 3	three
SELECT * FROM flat;
--> 3
FROM pairs
INSERT OVERWRITE DIRECTORY '${tmp}/out' SELECT v WHERE k = 1
INSERT INTO columnar PARTITION (p='more') SELECT -k WHERE k = 2;
--! lines ${tmp}/out
--> 000000_0: one
SELECT k FROM columnar WHERE p = 'more';
--> -2
