-- Reference: hive3
CREATE TABLE t (k int, v string) PARTITIONED BY (s string, n int) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t';
CREATE TABLE u LIKE t;
LOAD DATA LOCAL INPATH '${data}/pairs.tsv' INTO TABLE t PARTITION (s='a b', n=1);
load data local inpath "${data}/pairs.tsv" into table ${name}.t partition (N=1, S='a b');
LOAD DATA LOCAL INPATH '${data}/pairs.t*' OVERWRITE INTO TABLE t PARTITION (s='c', n=2);
--! files ${db}/t
--> 3
LOAD DATA LOCAL INPATH '${data}/absent.tsv' OVERWRITE INTO TABLE t PARTITION (s='c', n=2);
--> error
LOAD DATA LOCAL INPATH '${data}/pairs.tsv' INTO TABLE t PARTITION (s='c', x=2);
--> error
LOAD DATA LOCAL INPATH '${data}/pairs.tsv' INTO TABLE absent;
--> error
SELECT * FROM t WHERE s = 'c';
--> 1	one	c	2
--> 2	two	c	2
--> 3	three	c	2
alter table ${name}.u exchange partition (s='a b', n=1) with table ${name}.t;
ALTER TABLE u EXCHANGE PARTITION (n=2) WITH TABLE t;
--> error
ALTER TABLE u EXCHANGE PARTITION (s='c') WITH TABLE absent;
--> error
SHOW PARTITIONS t;
--> s=c/n=2
SELECT * FROM u WHERE k = 1;
--> 1	one	a b	1
--> 1	one	a b	1
ALTER TABLE u PARTITION (s='a b', n=1) RENAME TO PARTITION (s='d', n=4);
--! folders ${db}/u
--> s=d/n=4
TRUNCATE TABLE u PARTITION (s='d');
SHOW PARTITIONS u;
--> s=d/n=4
SELECT * FROM u;
TRUNCATE TABLE t PARTITION (s='none', n=1);
--> error
ALTER TABLE t ARCHIVE PARTITION (s='c');
--> error
SET hive.archive.enabled=true;
ALTER TABLE t ARCHIVE PARTITION (n=2);
--> error
ALTER TABLE t ARCHIVE PARTITION (s='none');
--> error
ALTER TABLE t UNARCHIVE PARTITION (s='c', n=2);
--> error
CREATE EXTERNAL TABLE e (k int, v string) PARTITIONED BY (s string) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' LOCATION '${tmp}/outside';
--! put ${data}/pairs.tsv ${tmp}/outside/s=x-y/rows
--! put ${data}/pairs.tsv ${tmp}/outside/s=gone/rows
msck repair table e add partitions;
SHOW PARTITIONS e;
--> s=gone
--> s=x-y
--! remove ${tmp}/outside/s=gone
MSCK REPAIR TABLE e;
SHOW PARTITIONS e;
--> s=gone
--> s=x-y
MSCK REPAIR TABLE e DROP PARTITIONS;
SELECT * FROM e;
--> 1	one	x-y
--> 2	two	x-y
--> 3	three	x-y
TRUNCATE TABLE e;
--> error
ALTER TABLE e DROP PARTITION (s='x-y');
--! files ${tmp}/outside
--> 1
