-- Reference: hive3
-- Hive 3.1 on MapReduce fills a version 2 table with the version 1 hash, under ordinary file names. Stock Spark does so too.
-- Answers must be right all the same. (Hive 4 loses these rows unless its bucket optimisations are off.)
SET spark.sql.skep.enabled=false;
CREATE TABLE numbers (n int);
LOAD DATA LOCAL INPATH '${data}/numbers.txt' INTO TABLE numbers;
CREATE EXTERNAL TABLE written (n int) CLUSTERED BY (n) INTO 4 BUCKETS LOCATION '${tmp}/t' TBLPROPERTIES ('bucketing_version'='2');
INSERT INTO written SELECT n FROM numbers;
SET spark.sql.skep.enabled=true;
SET spark.sql.autoBroadcastJoinThreshold=-1;
CREATE EXTERNAL TABLE t (n int) CLUSTERED BY (n) INTO 4 BUCKETS LOCATION '${tmp}/t' TBLPROPERTIES ('bucketing_version'='2');
CREATE TABLE sound (n int) CLUSTERED BY (n) INTO 4 BUCKETS TBLPROPERTIES ('bucketing_version'='2');
INSERT INTO sound VALUES (2), (3), (7), (12), (21);
SELECT * FROM t WHERE n = 7;
--> 7
SELECT t.n FROM t JOIN sound s ON t.n = s.n;
--> 12
--> 2
--> 21
--> 3
--> 7
SELECT * FROM t TABLESAMPLE (BUCKET 3 OUT OF 4 ON n);
--> 19
--> 20
--> 29
--> 3
INSERT INTO t VALUES (7);
SELECT n, count(*) FROM t GROUP BY n HAVING count(*) > 1;
--> 7	2
-- A file dropped into a sound table by hand is seen at once, as in Hive.
--! put ${data}/numbers.txt ${db}/sound/000001_0_copy_9
SELECT * FROM sound WHERE n = 7;
--> 7
--> 7
