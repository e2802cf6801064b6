-- Reference: hive3
SET hive.archive.enabled=true;
CREATE TABLE logs (k int, v string) PARTITIONED BY (s string, n int) CLUSTERED BY (k) INTO 2 BUCKETS TBLPROPERTIES ('bucketing_version'='1');
INSERT INTO logs PARTITION (s='a', n=1) VALUES (1, 'one'), (2, 'two');
INSERT INTO logs PARTITION (s='a', n=2) VALUES (3, 'three'), (4, 'four');
INSERT INTO logs PARTITION (s='b', n=1) VALUES (5, 'five'), (6, 'six');
INSERT INTO logs PARTITION (s='b', n=2) VALUES (7, 'seven'), (8, 'eight');
alter table ${name}.logs archive partition (S="a", N=1);
--! names ${db}/logs/s=a/n=1
--> data.har
SELECT * FROM logs WHERE s = 'a';
--> 1	one	a	1
--> 2	two	a	1
--> 3	three	a	2
--> 4	four	a	2
SELECT * FROM logs TABLESAMPLE (BUCKET 2 OUT OF 2) WHERE s = 'a' AND n = 1;
--> 1	one	a	1
-- An archive cannot hold another, and is undone at its own level.
ALTER TABLE logs ARCHIVE PARTITION (s='a');
--> error
ALTER TABLE logs UNARCHIVE PARTITION (s='a');
--> error
INSERT INTO logs PARTITION (s='a', n=1) VALUES (9, 'nine');
--> error
ALTER TABLE logs UNARCHIVE PARTITION (s='a', n='1');
--! buckets ${db}/logs/s=a/n=1
--> #0: 2^Atwo
--> #1: 1^Aone
ALTER TABLE logs UNARCHIVE PARTITION (s='a', n=1);
--> error
ALTER TABLE logs ARCHIVE PARTITION (s='b');
--! names ${db}/logs/s=b
--> data.har
ALTER TABLE logs ARCHIVE PARTITION (s='b', n=1);
--> error
ALTER TABLE logs UNARCHIVE PARTITION (s='b', n=1);
--> error
INSERT INTO logs PARTITION (s='b', n=3) VALUES (9, 'nine');
--> error
SHOW PARTITIONS logs;
--> s=a/n=1
--> s=a/n=2
--> s=b/n=1
--> s=b/n=2
SELECT n, sum(k) FROM logs WHERE s = 'b' GROUP BY n;
--> 1	11
--> 2	15
ALTER TABLE logs UNARCHIVE PARTITION (s='b');
--! folders ${db}/logs
--> s=a/n=1
--> s=a/n=2
--> s=b/n=1
--> s=b/n=2
SELECT * FROM logs;
--> 1	one	a	1
--> 2	two	a	1
--> 3	three	a	2
--> 4	four	a	2
--> 5	five	b	1
--> 6	six	b	1
--> 7	seven	b	2
--> 8	eight	b	2
ALTER TABLE logs ARCHIVE PARTITION (s='a', n=1) PARTITION (s='a', n=2);
--> error
ALTER TABLE logs ARCHIVE;
--> error
CREATE EXTERNAL TABLE outside (k int) PARTITIONED BY (s string) LOCATION '${tmp}/outside';
INSERT INTO outside PARTITION (s='a') VALUES (1);
ALTER TABLE outside ARCHIVE PARTITION (s='a');
--> error
CREATE TABLE flat (k int);
ALTER TABLE flat ARCHIVE PARTITION (s='a');
--> error
