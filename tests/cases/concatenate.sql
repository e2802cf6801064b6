-- Reference: hive3
CREATE TABLE whole (k int, v string) STORED AS RCFILE;
ALTER TABLE whole CONCATENATE;
SELECT count(*) FROM whole;
--> 0
INSERT INTO whole VALUES (1, 'one'), (2, NULL);
INSERT INTO whole VALUES (3, '');
INSERT INTO whole VALUES (3, '');
alter table ${name}.`whole` concatenate;
SELECT k, length(v) FROM whole;
--> 1	3
--> 2	NULL
--> 3	0
--> 3	0
ALTER TABLE whole CONCATENATE;
SELECT count(*) FROM whole;
--> 4
ALTER TABLE whole PARTITION (day='1') CONCATENATE;
--> error
ALTER TABLE absent CONCATENATE;
--> error
ALTER TABLE whole CONCATENATE now;
--> error
CREATE VIEW shown AS SELECT * FROM whole;
ALTER TABLE shown CONCATENATE;
--> error
CREATE TABLE parts (k int) PARTITIONED BY (s string, n int) STORED AS ORC;
INSERT INTO parts PARTITION (s='a b', n=1) VALUES (1);
INSERT INTO parts PARTITION (s='a b', n=1) VALUES (2);
INSERT INTO parts PARTITION (s='c', n=2) VALUES (3);
INSERT INTO parts PARTITION (s='c', n=2) VALUES (4);
ALTER TABLE parts PARTITION (N=1, S="a b") CONCATENATE;
--! files ${db}/parts/s=c
--> 2
SELECT * FROM parts;
--> 1	a b	1
--> 2	a b	1
--> 3	c	2
--> 4	c	2
ALTER TABLE parts PARTITION (s='none', n=1) CONCATENATE;
--> error
ALTER TABLE parts PARTITION (s='c', x=2) CONCATENATE;
--> error
ALTER TABLE parts ADD PARTITION (s='empty', n=3);
ALTER TABLE parts PARTITION (s='empty', n=3) CONCATENATE;
SHOW PARTITIONS parts;
--> s=a b/n=1
--> s=c/n=2
--> s=empty/n=3
-- Files from before a new column are merged with those from after it.
ALTER TABLE parts ADD COLUMNS (v string) CASCADE;
INSERT INTO parts PARTITION (s='c', n=2) VALUES (5, 'five');
ALTER TABLE parts PARTITION (s='c', n=2) CONCATENATE;
SELECT * FROM parts WHERE s = 'c';
--> 3	NULL	c	2
--> 4	NULL	c	2
--> 5	five	c	2
SET hive.archive.enabled=true;
ALTER TABLE parts ARCHIVE PARTITION (s='a b', n=1);
ALTER TABLE parts PARTITION (s='a b', n=1) CONCATENATE;
--> error
