-- Reference: hive3
CREATE TABLE bad (k int) CLUSTERED BY (absent) INTO 2 BUCKETS;
--> error
CREATE TABLE bad (k int) CLUSTERED BY (k) SORTED BY (absent) INTO 2 BUCKETS;
--> error
CREATE TABLE bad (k int) PARTITIONED BY (p int) CLUSTERED BY (p) INTO 2 BUCKETS;
--> error
CREATE TABLE bad (k int) PARTITIONED BY (k int);
--> error
CREATE TABLE bad (k int) SKEWED BY (absent) ON (1);
--> error
CREATE TABLE bad (k int, v int) SKEWED BY (k, v) ON (1, 2);
--> error
SHOW TABLES;
create table if not exists `${name}.t` (`K` int comment 'a; key', v string) comment 'pairs' partitioned by (p int)
  clustered by (K) sorted by (k desc, V asc) into 2 buckets skewed by (k, v) on ((1, 'one'), (2, 'two'))
  row format delimited fields terminated by '\t' lines terminated by '\n' stored as textfile;
ALTER TABLE t CLUSTERED BY (absent) INTO 2 BUCKETS;
--> error
ALTER TABLE t PARTITION (p=1) INTO 4 BUCKETS;
--> error
alter table t not skewed;
alter table t not sorted;
alter table t not clustered;
LOAD DATA LOCAL INPATH '${data}/pairs.tsv' INTO TABLE t PARTITION (p=1);
ALTER TABLE t CHANGE k id bigint COMMENT 'wider';
ALTER TABLE t ADD COLUMNS (extra string COMMENT 'new', further int) RESTRICT;
ALTER TABLE t ADD COLUMNS (extra string);
--> error
ALTER TABLE t ADD COLUMNS (p string);
--> error
ALTER TABLE t CHANGE absent other int;
--> error
ALTER TABLE t CHANGE COLUMN v extra string;
--> error
ALTER TABLE t CHANGE COLUMN v v int;
--> error
SELECT id, v, extra, further, p FROM t;
--> 1	one	NULL	NULL	1
--> 2	two	NULL	NULL	1
--> 3	three	NULL	NULL	1
ALTER TABLE t REPLACE COLUMNS (a string, b string) CASCADE;
SELECT * FROM t;
--> 1	one	1
--> 2	two	1
--> 3	three	1
ALTER TABLE t CHANGE COLUMN b b string FIRST CASCADE;
SELECT a, b FROM t;
--> one	1
--> three	3
--> two	2
ALTER TABLE t CHANGE b c string AFTER a CASCADE;
SELECT a, c FROM t;
--> 1	one
--> 2	two
--> 3	three
ALTER TABLE t SET FILEFORMAT orc;
SELECT * FROM t WHERE a = '2';
--> 2	two	1
CREATE TABLE IF NOT EXISTS copy LIKE t;
CREATE TABLE IF NOT EXISTS copy LIKE t;
CREATE TABLE copy LIKE t;
--> error
CREATE TABLE other LIKE absent;
--> error
SHOW PARTITIONS copy;
CREATE TABLE keyed (k int, v string, CONSTRAINT keyed_key PRIMARY KEY (k) DISABLE NOVALIDATE RELY);
SELECT * FROM keyed;
SET hive.mapred.mode=strict;
SELECT * FROM t;
--> error
SELECT * FROM t WHERE a = '1';
--> error
SELECT * FROM t WHERE p = 1 AND a = '1';
--> 1	one	1
