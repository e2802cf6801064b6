-- Reference: hive3
CREATE TABLE t (k int, v string);
INSERT INTO t VALUES (1, 'a'), (2, 'a'), (2, 'b'), (NULL, 'c');
SET mapreduce.job.reduces=1;
INSERT OVERWRITE DIRECTORY '${tmp}/down' SELECT * FROM t SORT BY (k DESC, v ASC);
--! lines ${tmp}/down
--> 000000_0: 2^Aa | 2^Ab | 1^Aa | \N^Ac
INSERT OVERWRITE DIRECTORY '${tmp}/mixed' SELECT * FROM t DISTRIBUTE BY (k) SORT BY (k NULLS LAST, v DESC);
--! lines ${tmp}/mixed
--> 000000_0: 1^Aa | 2^Ab | 2^Aa | \N^Ac
SELECT * FROM (SELECT * FROM t SORT BY (v DESC) LIMIT 1) last;
--> NULL	c
SELECT v, rank() OVER (DISTRIBUTE BY (k) SORT BY (v DESC)) FROM t WHERE k = 2;
--> a	2
--> b	1
SHOW TABLES LIKE nothing;
