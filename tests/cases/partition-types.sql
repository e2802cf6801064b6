-- Reference: hive3
SET hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE typed (k int) PARTITIONED BY (Day date, x decimal(5,2), c char(3), f float);
INSERT INTO typed PARTITION (day='2000-01-01', x=2.50, c='a', f=1.5) VALUES (1);
INSERT INTO typed PARTITION (day, x, c, f) SELECT 2, DATE '2000-01-02', 10.00, 'b', cast(2 AS float);
SHOW PARTITIONS typed;
--> day=2000-01-01/x=2.5/c=a  /f=1.5
--> day=2000-01-02/x=10/c=b/f=2.0
SHOW PARTITIONS typed PARTITION (x=10);
--> day=2000-01-02/x=10/c=b/f=2.0
SELECT k FROM typed WHERE x = 2.5;
--> 1
-- A string column's NULL partition has its name for a value, and an int column's has NULL.
CREATE TABLE t (k int) PARTITIONED BY (s string, n int) STORED AS PARQUET;
INSERT INTO t PARTITION (s, n) SELECT 1, cast(NULL AS string), cast(NULL AS int) UNION ALL SELECT 2, 'a', 1 UNION ALL SELECT 3, 'b', 1;
SELECT * FROM t;
--> 1	__HIVE_DEFAULT_PARTITION__	NULL
--> 2	a	1
--> 3	b	1
SELECT k FROM t WHERE s = '__HIVE_DEFAULT_PARTITION__';
--> 1
SELECT k FROM t WHERE s != 'a';
--> 1
--> 3
SELECT k FROM t WHERE s IS NOT NULL;
--> 2
--> 3
SELECT k FROM t WHERE n IS NULL;
--> 1
SELECT s, count(*) FROM t GROUP BY s;
--> __HIVE_DEFAULT_PARTITION__	1
--> a	1
--> b	1
SELECT a.k FROM t a JOIN t b ON a.s = b.s;
--> 2
--> 3
CREATE TABLE copied LIKE t;
INSERT INTO copied PARTITION (s, n) SELECT * FROM t;
SHOW PARTITIONS copied;
--> s=__HIVE_DEFAULT_PARTITION__/n=__HIVE_DEFAULT_PARTITION__
--> s=a/n=1
--> s=b/n=1
CREATE TABLE retyped (k int) PARTITIONED BY (p string);
INSERT INTO retyped PARTITION (p) VALUES (1, '9'), (2, '10');
ALTER TABLE retyped PARTITION COLUMN (P int COMMENT 'now a number');
SELECT max(p + 0) FROM retyped;
--> 10
ALTER TABLE retyped PARTITION COLUMN (k int);
--> error
SET hive.mapred.mode=strict;
SELECT k FROM t WHERE s = 'a' OR k = 3;
--> 2
--> 3
SELECT k FROM t WHERE k = 3;
--> error
