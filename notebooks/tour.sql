-- A tour of Skep: bin/skep -f notebooks/tour.sql
-- The data is made up: honey taken from 24 colonies over three months.
CREATE DATABASE IF NOT EXISTS tour;
USE tour;
DROP TABLE IF EXISTS raw_harvests;
DROP TABLE IF EXISTS harvests;

-- Load a tab-separated file.
CREATE TABLE raw_harvests (colony int, flower string, kilos decimal(5,1), month string)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t';
LOAD DATA LOCAL INPATH '${system:skep.home}/notebooks/data/harvests.tsv' INTO TABLE raw_harvests;

-- Fill a partitioned, bucketed, sorted table.
CREATE TABLE harvests (colony int, flower string, kilos decimal(5,1))
PARTITIONED BY (month string)
CLUSTERED BY (colony) SORTED BY (colony) INTO 4 BUCKETS
STORED AS PARQUET;
SET hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE harvests PARTITION (month) SELECT * FROM raw_harvests;
SHOW PARTITIONS harvests;

-- The files are Hive's: one for each bucket, under Hive's names.
SELECT regexp_extract(INPUT__FILE__NAME, 'month=.*', 0) AS file, sort_array(collect_set(colony))
FROM harvests WHERE month = '2026-06' GROUP BY 1 ORDER BY 1;
CHECK BUCKETS harvests;

-- Sample one bucket in four. Only that bucket's files are read, and the aggregate needs no shuffle.
SELECT colony, sum(kilos) FROM harvests TABLESAMPLE (BUCKET 2 OUT OF 4 ON colony)
GROUP BY colony ORDER BY colony;

-- Write a CLUSTER BY result: one sorted file for each of Hive's reducers.
SET mapreduce.job.reduces=2;
INSERT OVERWRITE DIRECTORY '${spark.sql.warehouse.dir}/tour-clustered'
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
SELECT flower, kilos FROM harvests CLUSTER BY flower;
SELECT regexp_extract(input_file_name(), '[^/]*$', 0) AS file, count(*)
FROM text.`${spark.sql.warehouse.dir}/tour-clustered` GROUP BY 1 ORDER BY 1;
