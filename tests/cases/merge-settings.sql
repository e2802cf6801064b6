-- Reference: hive3
CREATE TABLE numbers (n int);
LOAD DATA LOCAL INPATH '${data}/numbers.txt' INTO TABLE numbers;
CREATE TABLE t (n int);
SET mapreduce.job.reduces=4;
INSERT OVERWRITE TABLE t SELECT n FROM numbers DISTRIBUTE BY n;
--! files ${db}/t
--> 4
set hive.merge.mapredfiles = TRUE;
INSERT OVERWRITE TABLE t SELECT n FROM numbers DISTRIBUTE BY n;
--! files ${db}/t
--> 1
SELECT count(*), sum(n) FROM t;
--> 32	528
-- An append merges its own files, and leaves the older ones.
INSERT INTO t SELECT n FROM numbers DISTRIBUTE BY n;
--! names ${db}/t
--> 000000_0
--> 000000_0_copy_1
SELECT count(*), sum(n) FROM t;
--> 64	1056
INSERT OVERWRITE TABLE t SELECT n FROM numbers WHERE n < 0 DISTRIBUTE BY n;
SELECT count(*) FROM t;
--> 0
CREATE TABLE made STORED AS PARQUET AS SELECT n FROM numbers DISTRIBUTE BY n;
--! files ${db}/made
--> 1
SELECT count(*), sum(n) FROM made;
--> 32	528
INSERT OVERWRITE DIRECTORY '${tmp}/out' SELECT n FROM numbers DISTRIBUTE BY n;
--! files ${tmp}/out
--> 1
SET hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE parts (n int) PARTITIONED BY (low string) STORED AS SEQUENCEFILE;
INSERT OVERWRITE TABLE parts PARTITION (low) SELECT n, if(n < 9, 'yes', 'no') FROM numbers DISTRIBUTE BY n;
--! files ${db}/parts
--> 2
SELECT low, count(*), sum(n) FROM parts GROUP BY low;
--> no	24	492
--> yes	8	36
-- Buckets are never merged.
CREATE TABLE bucketed (n int) CLUSTERED BY (n) INTO 4 BUCKETS TBLPROPERTIES ('bucketing_version'='1');
INSERT OVERWRITE TABLE bucketed SELECT n FROM numbers;
--! names ${db}/bucketed
--> 000000_0
--> 000001_0
--> 000002_0
--> 000003_0
-- Files that are large enough on average stay apart.
SET hive.merge.smallfiles.avgsize=1;
INSERT OVERWRITE TABLE t SELECT n FROM numbers DISTRIBUTE BY n;
--! files ${db}/t
--> 4
SET hive.merge.smallfiles.avgsize=16000000;
SET hive.merge.mapredfiles=false;
SET hive.merge.mapfiles=true;
INSERT OVERWRITE TABLE t SELECT n FROM numbers DISTRIBUTE BY n;
--! files ${db}/t
--> 4
SET hive.merge.size.per.task=large;
--> error
