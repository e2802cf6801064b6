-- Reference: hive3
CREATE EXTERNAL TABLE outside (k int) PARTITIONED BY (p string) STORED AS ORC;
INSERT INTO outside PARTITION (p='x') VALUES (1), (2);
ALTER TABLE outside DROP PARTITION (p='x');
DROP TABLE outside;
--! folders ${db}/outside
--> p=x
CREATE EXTERNAL TABLE IF NOT EXISTS outside (k int) PARTITIONED BY (p string) STORED AS ORC;
MSCK REPAIR TABLE outside;
SELECT * FROM outside;
--> 1	x
--> 2	x
CREATE TABLE marked (k int) TBLPROPERTIES ('EXTERNAL'='TRUE', 'owner'='keeper', 'a'='1', 'a'='2',
  'location'='shed', 'spark.sql.create.version'='2.2 or prior');
INSERT INTO marked VALUES (1);
ALTER TABLE marked SET TBLPROPERTIES ('owner'='apprentice', 'provider'='farm');
SELECT * FROM marked;
--> 1
DROP TABLE marked;
--! files ${db}/marked
--> 1
CREATE TABLE once (k int) PARTITIONED BY (p int) TBLPROPERTIES ('immutable'='true');
INSERT INTO once PARTITION (p=1) VALUES (1);
INSERT INTO once PARTITION (p=1) VALUES (2);
--> error
INSERT INTO once PARTITION (p=2) VALUES (3);
INSERT OVERWRITE TABLE once PARTITION (p=2) VALUES (4);
SELECT * FROM once;
--> 1	1
--> 4	2
SET hive.mapred.mode=strict;
ANALYZE TABLE once PARTITION (p) COMPUTE STATISTICS;
SELECT * FROM once;
--> error
SET hive.mapred.mode=nonstrict;
CREATE VIEW summary AS SELECT p, count(*), max(k) + 1 FROM once GROUP BY p;
DROP TABLE IF EXISTS summary;
DROP VIEW IF EXISTS once;
DROP TABLE summary;
--> error
SELECT p, `_c1`, `_c2` FROM summary;
--> 1	1	2
--> 2	1	5
DROP FUNCTION never_made;
DROP TEMPORARY FUNCTION never_made;
CREATE TABLE ruled (k int, v int);
ALTER TABLE ruled CHANGE v v int CONSTRAINT filled NOT NULL ENABLE COMMENT 'always given';
INSERT INTO ruled VALUES (1, NULL);
--> error
ALTER TABLE ruled DROP CONSTRAINT filled;
INSERT INTO ruled VALUES (2, NULL);
SELECT * FROM ruled;
--> 2	NULL
