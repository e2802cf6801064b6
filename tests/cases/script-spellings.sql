-- Reference: hive3
CREATE TABLE t (k int, d double precision, s string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
INSERT INTO t VALUES (1, 1.5, 'a'), ('2', '2.5', 7), ('3.9', NULL, 'c'), (4, -1, 'd');
--! lines ${db}/t
--> 000000_0: 1,1.5,a | 2,2.5,7 | 3,\N,c | 4,-1.0,d
SELECT cast(k AS DOUBLE PRECISION) AS d FROM t ORDER BY d LIMIT 1, 2;
--> 2.0
--> 3.0
ALTER TABLE t UPDATE STATISTICS SET ('numRows'='99', 'rawDataSize'='999');
ALTER TABLE t UPDATE STATISTICS SET ('colour'='1');
--> error
ALTER TABLE t SET OWNER USER keeper;
SELECT count(k) FROM t;
--> 4
CREATE TABLE parts (k int) PARTITIONED BY (p int) CLUSTERED BY (k) INTO 2 BUCKETS TBLPROPERTIES ('bucketing_version'='1');
INSERT INTO parts PARTITION (p=1) VALUES (1), (2);
ALTER TABLE parts PARTITION (p=1) UPDATE STATISTICS SET ('numRows'='5');
CREATE DATABASE ${name}_other;
ALTER TABLE parts RENAME TO ${name}_other.moved;
SELECT * FROM parts;
--> error
SELECT * FROM ${name}_other.moved WHERE k = 1;
--> 1	1
ALTER TABLE ${name}_other.moved RENAME TO ${name}.t;
--> error
ALTER TABLE ${name}_other.moved RENAME TO nowhere.moved;
--> error
ALTER TABLE ${name}_other.moved RENAME TO ${name}.back;
ALTER TABLE back RENAME TO ${name}.again;
--! buckets ${db}/again
--> p=1/#0: 2
--> p=1/#1: 1
DROP DATABASE ${name}_other;
SELECT * FROM again;
--> 1	1
--> 2	1
CREATE TABLE filled (k int, n int DEFAULT 5, s string DEFAULT 'none', other int);
INSERT INTO filled VALUES (1, DEFAULT, default, DEFAULT), (2, 7, 'given', 8);
INSERT INTO filled (s, k) VALUES (DEFAULT, 3);
SELECT * FROM filled;
--> 1	5	none	NULL
--> 2	7	given	8
--> 3	5	none	NULL
CREATE TABLE loaded (n int) PARTITIONED BY (p int);
LOAD DATA LOCAL INPATH '${data}/numbers.txt' INTO TABLE loaded PARTITION (p=1);
LOAD DATA INPATH '${db}/loaded/p=1/numbers.txt' OVERWRITE INTO TABLE loaded PARTITION (p=2);
--! folders ${db}/loaded
--> p=2
SET hive.support.quoted.identifiers=none;
SELECT `(n|other)?+.+` FROM filled;
--> 1	none
--> 2	given
--> 3	none
SET hive.support.quoted.identifiers=column;
CREATE TABLE unnamed AS SELECT k, 'x', k + 1, 'y' AS y FROM filled WHERE k = 1;
SELECT `_c1`, `_c2`, y FROM unnamed;
--> x	2	y
