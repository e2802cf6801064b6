-- Reference: hive4
-- Hive 4 is the judge here, because Hive 3.1 hashes these loads with the wrong version and ignores OVERWRITE.
CREATE TABLE sorted (id int, name string) CLUSTERED BY (name) SORTED BY (id DESC) INTO 3 BUCKETS ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' TBLPROPERTIES ('bucketing_version'='2');
--! put ${data}/students.tsv ${tmp}/first/students.tsv
load data inpath '${tmp}/first/students.tsv' into table ${name}.sorted;
--! lines ${db}/sorted
--> 000000_0: 1014	s14 | 1013	s13 | 1006	s6 | 1004	s4 | 1003	s3 | 1001	s1
--> 000001_0: 1016	s16 | 1012	s12 | 1011	s11 | 1010	s10 | 1008	s8 | 1005	s5 | 1002	s2
--> 000002_0: 1015	s15 | 1009	s9 | 1007	s7
--! put ${data}/pairs.tsv ${tmp}/second/a.tsv
--! put ${data}/pairs.tsv ${tmp}/second/b.tsv
LOAD DATA INPATH '${tmp}/second' INTO TABLE sorted;
SELECT count(*) FROM sorted;
--> 22
SELECT * FROM sorted WHERE name = 'two';
--> 2	two
--> 2	two
--! put ${data}/pairs.tsv ${tmp}/third/pairs.tsv
LOAD DATA INPATH "${tmp}/third/pairs.tsv" OVERWRITE INTO TABLE sorted;
--! buckets ${db}/sorted
--> #0: 3	three
--> #1: 1	one
--> #2: 2	two
LOAD DATA INPATH '${tmp}/absent' OVERWRITE INTO TABLE sorted;
--> error
LOAD DATA INPATH '${tmp}/third/pairs.tsv' INTO TABLE sorted PARTITION (day='1');
--> error
SELECT count(*) FROM sorted;
--> 3
CREATE TABLE dept (deptno int, dname string, loc string) PARTITIONED BY (day string) CLUSTERED BY (deptno) INTO 2 BUCKETS ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' TBLPROPERTIES ('bucketing_version'='2');
--! put ${data}/dept.tsv.gz ${tmp}/zipped/dept.tsv.gz
LOAD DATA INPATH '${tmp}/zipped/dept.tsv.gz' INTO TABLE dept PARTITION (day='zipped');
--! buckets ${db}/dept/day=zipped
--> #0: 10	ACCOUNTING	NEW YORK | 20	RESEARCH	DALLAS | 30	SALES	CHICAGO | 40	OPERATIONS	BOSTON
--! put ${data}/dept-by-day.tsv ${tmp}/days/dept.tsv
LOAD DATA INPATH '${tmp}/days/dept.tsv' INTO TABLE dept;
--! buckets ${db}/dept/day=2024-03-01
--> #0: 10	ACCOUNTING	NEW YORK | 20	RESEARCH	DALLAS
-- Lines with no field for the partition go to the NULL partition.
--! put ${data}/dept.tsv ${tmp}/short/dept.tsv
LOAD DATA INPATH '${tmp}/short/dept.tsv' INTO TABLE dept;
SHOW PARTITIONS dept;
--> day=2024-03-01
--> day=2024-03-02
--> day=2024-03-03
--> day=__HIVE_DEFAULT_PARTITION__
--> day=zipped
SELECT count(*) FROM dept;
--> 12
CREATE TABLE two_levels (deptno int, dname string) PARTITIONED BY (loc string, day date) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t';
--! put ${data}/dept-by-day.tsv ${tmp}/levels/dept.tsv
LOAD DATA INPATH '${tmp}/levels/dept.tsv' INTO TABLE two_levels;
--! folders ${db}/two_levels
--> loc=BOSTON/day=2024-03-03
--> loc=CHICAGO/day=2024-03-02
--> loc=DALLAS/day=2024-03-01
--> loc=NEW YORK/day=2024-03-01
SELECT * FROM two_levels;
--> 10	ACCOUNTING	NEW YORK	2024-03-01
--> 20	RESEARCH	DALLAS	2024-03-01
--> 30	SALES	CHICAGO	2024-03-02
--> 40	OPERATIONS	BOSTON	2024-03-03
CREATE TABLE columnar (k int, v string) CLUSTERED BY (k) INTO 2 BUCKETS STORED AS ORC TBLPROPERTIES ('bucketing_version'='2');
CREATE TABLE plain STORED AS ORC AS SELECT id AS k, name AS v FROM sorted;
LOAD DATA INPATH '${db}/plain' INTO TABLE columnar;
SELECT * FROM columnar TABLESAMPLE (BUCKET 1 OUT OF 2 ON k);
--> 2	two
--> 3	three
SELECT count(*) FROM columnar;
--> 3
