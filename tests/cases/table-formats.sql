-- Reference: hive3
CREATE TABLE pairs (k int, v string) ROW FORMAT DELIMITED FIELDS TERMINATED BY '9' LINES TERMINATED BY '10';
LOAD DATA LOCAL INPATH '${data}/pairs.tsv' INTO TABLE pairs;
create table as_orc (k int, v string) clustered by (k) into 2 buckets
row format delimited fields terminated by '\t' null defined as '' stored as orc tblproperties ("orc.compress"="NONE");
INSERT INTO as_orc SELECT k, '' FROM pairs;
CREATE EXTERNAL TABLE read_orc (k int, v string) STORED AS ORC LOCATION '${db}/as_orc';
SELECT k, length(v) FROM read_orc;
--> 1	0
--> 2	0
--> 3	0
CREATE TABLE like_orc LIKE as_orc STORED AS TEXTFILE;
INSERT INTO like_orc SELECT * FROM as_orc;
SELECT * FROM like_orc;
--> 1	NULL
--> 2	NULL
--> 3	NULL
CREATE TABLE as_parquet ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LINES TERMINATED BY '\n' STORED AS PARQUET AS SELECT * FROM pairs;
CREATE EXTERNAL TABLE read_parquet (k int, v string)
ROW FORMAT SERDE 'org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe' STORED AS PARQUET LOCATION '${db}/as_parquet';
SELECT * FROM read_parquet;
--> 1	one
--> 2	two
--> 3	three
CREATE TABLE as_rc LIKE pairs ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' STORED AS RCFILE;
INSERT INTO as_rc SELECT * FROM pairs;
CREATE EXTERNAL TABLE read_rc (k int, v string) STORED AS RCFILE LOCATION '${db}/as_rc';
SELECT * FROM read_rc;
--> 1	one
--> 2	two
--> 3	three
INSERT OVERWRITE DIRECTORY '${tmp}/sequence' ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' NULL DEFINED AS 'none' STORED AS SEQUENCEFILE
SELECT k, if(k = 2, NULL, v) FROM pairs;
CREATE EXTERNAL TABLE read_sequence (line string) STORED AS SEQUENCEFILE LOCATION '${tmp}/sequence';
SELECT * FROM read_sequence;
--> 1,one
--> 2,none
--> 3,three
CREATE TABLE as_avro PARTITIONED BY (p string) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.avro.AvroSerDe' STORED AS AVRO
TBLPROPERTIES ('avro.schema.literal'='{"name":"r","type":"record","fields":[{"name":"n","type":"int"}]}');
INSERT INTO as_avro PARTITION (p='a') VALUES (1);
SELECT n, p FROM as_avro;
--> 1	a
SET hive.default.fileformat.managed=ORC;
CREATE TABLE by_default AS SELECT * FROM pairs;
CREATE EXTERNAL TABLE still_text (k int);
SET hive.default.fileformat.managed=none;
CREATE EXTERNAL TABLE read_default (k int, v string) STORED AS ORC LOCATION '${db}/by_default';
SELECT * FROM read_default;
--> 1	one
--> 2	two
--> 3	three
INSERT INTO still_text VALUES (7);
--! lines ${db}/still_text
--> 000000_0: 7
CREATE TABLE two_skews (k int, v string) SKEWED BY (k, v) ON ((1, 'one'), (2, 'four')) STORED AS DIRECTORIES;
INSERT OVERWRITE TABLE two_skews SELECT * FROM pairs;
--! folders ${db}/two_skews
--> HIVE_DEFAULT_LIST_BUCKETING_DIR_NAME/HIVE_DEFAULT_LIST_BUCKETING_DIR_NAME
--> k=1/v=one
