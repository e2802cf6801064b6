-- "-- table NAME" starts the statements that make a table; one is made when a race first mentions it.
-- "-- race NAME" starts a timed query. Under it, "-- before" runs untimed ahead of each run,
-- "-- stock" replaces the query for stock Spark, "-- native" is stock Spark on its own bucket format,
-- and "-- answer" is the query whose rows must agree when the timed statement has none.

-- table sales_src
CREATE TABLE sales_src STORED AS PARQUET AS
SELECT pmod(xxhash64(pmod(hash(id), ${rows} DIV 4) + 0L), 1000000000000) AS cart, pmod(hash(id, 1), 200000) AS item,
  pmod(hash(id, 2), 50) + 1 AS units, cast(pmod(hash(id, 3), 1000000) / 100 AS decimal(12,2)) AS amount,
  date_add(DATE '2023-01-01', pmod(hash(id, 4), 1000)) AS sold, concat('till-', pmod(hash(id, 5), 5)) AS till
FROM range(0, ${rows}, 1, 8);
-- table carts_src
CREATE TABLE carts_src STORED AS PARQUET AS
SELECT pmod(xxhash64(id), 1000000000000) AS cart, pmod(hash(id, 1), 500000) AS buyer,
  concat('state-', pmod(hash(id, 2), 4)) AS state, hex(xxhash64(id, 3)) AS remark
FROM range(0, ${rows} DIV 4, 1, 8);
-- table sales
CREATE TABLE sales CLUSTERED BY (cart) SORTED BY (cart) INTO 32 BUCKETS STORED AS PARQUET AS SELECT * FROM sales_src;
-- table carts
CREATE TABLE carts CLUSTERED BY (cart) SORTED BY (cart) INTO 32 BUCKETS STORED AS PARQUET AS SELECT * FROM carts_src;
-- table sales_native
CREATE TABLE sales_native USING parquet CLUSTERED BY (cart) SORTED BY (cart) INTO 32 BUCKETS
AS SELECT /*+ REPARTITION(32, cart) */ * FROM sales_src;
-- table carts_native
CREATE TABLE carts_native USING parquet CLUSTERED BY (cart) SORTED BY (cart) INTO 32 BUCKETS
AS SELECT /*+ REPARTITION(32, cart) */ * FROM carts_src;
-- table sales_text
CREATE TABLE sales_text CLUSTERED BY (item) INTO 32 BUCKETS AS SELECT * FROM sales_src;
-- table sales_csv
CREATE TABLE sales_csv USING csv AS SELECT * FROM sales_src;
-- table sales_gzip
SET hive.exec.compress.output=true;
SET mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec;
CREATE TABLE sales_gzip AS SELECT /*+ REPARTITION(8) */ * FROM sales_src WHERE units <= 12;
-- table sales_orc
CREATE TABLE sales_orc CLUSTERED BY (code) SORTED BY (code) INTO 32 BUCKETS STORED AS ORC TBLPROPERTIES ('bucketing_version'='2')
AS SELECT concat('cart-', cart) AS code, units, amount FROM sales_src;
-- table carts_orc
CREATE TABLE carts_orc CLUSTERED BY (code) SORTED BY (code) INTO 32 BUCKETS STORED AS ORC TBLPROPERTIES ('bucketing_version'='2')
AS SELECT concat('cart-', cart) AS code, state FROM carts_src;
-- table sales_pair
CREATE TABLE sales_pair CLUSTERED BY (item, till) SORTED BY (item, till) INTO 32 BUCKETS STORED AS PARQUET AS SELECT * FROM sales_src;
-- table sales_skewed
CREATE TABLE sales_skewed CLUSTERED BY (cart) SORTED BY (cart) INTO 32 BUCKETS STORED AS PARQUET
AS SELECT CASE WHEN units <= 20 THEN NULL WHEN units <= 30 THEN 7 ELSE cart END AS cart, units, amount FROM sales_src;
-- table sales_thousand
CREATE TABLE sales_thousand CLUSTERED BY (cart) SORTED BY (cart) INTO 1000 BUCKETS STORED AS PARQUET AS SELECT * FROM sales_src;
-- table sales_foreign
CREATE TABLE sales_foreign CLUSTERED BY (cart) SORTED BY (cart) INTO 32 BUCKETS STORED AS PARQUET AS SELECT * FROM sales_src;
-- table sales_delta
CREATE TABLE sales_delta (cart bigint, units int, amount decimal(12,2)) USING delta CLUSTERED BY (cart) SORTED BY (cart) INTO 32 BUCKETS;
INSERT INTO sales_delta SELECT cart, units, amount FROM sales_src;
-- table carts_delta
CREATE TABLE carts_delta (cart bigint, state string) USING delta CLUSTERED BY (cart) SORTED BY (cart) INTO 32 BUCKETS;
INSERT INTO carts_delta SELECT cart, state FROM carts_src;
-- table wide
CREATE TABLE wide STORED AS PARQUET AS SELECT ${hundred_columns} FROM range(0, ${rows} DIV 20, 1, 4);
-- table wide_text
CREATE TABLE wide_text AS SELECT * FROM wide;
-- table tiny
CREATE TABLE tiny CLUSTERED BY (id) INTO 4 BUCKETS STORED AS PARQUET AS SELECT id FROM range(100);
-- table sales_sequence
CREATE TABLE sales_sequence STORED AS SEQUENCEFILE AS SELECT * FROM sales_src;
-- table sales_nested
CREATE TABLE sales_nested STORED AS PARQUET AS SELECT cart, named_struct('units', units, 'till', till) AS sale, array(item, units) AS pair FROM sales_src;
-- table sales_nested_text
CREATE TABLE sales_nested_text AS SELECT * FROM sales_nested;
-- table sales_days
SET hive.exec.dynamic.partition.mode=nonstrict;
SET hive.exec.max.dynamic.partitions=1000;
CREATE TABLE sales_days PARTITIONED BY (sold) STORED AS ORC AS SELECT /*+ REPARTITION(sold) */ cart, units, sold FROM sales_src;
-- table out_plain
CREATE TABLE out_plain LIKE sales_src;
-- table out_parquet
CREATE TABLE out_parquet LIKE sales;
-- table out_text
CREATE TABLE out_text LIKE sales_text;
-- table out_orc
CREATE TABLE out_orc LIKE sales_orc;

-- race join
SELECT state, count(*), sum(units), max(amount) FROM carts c JOIN sales s ON c.cart = s.cart GROUP BY state;
-- native
SELECT state, count(*), sum(units), max(amount) FROM carts_native c JOIN sales_native s ON c.cart = s.cart GROUP BY state;
-- race join-one-side
SELECT state, count(*), sum(units), max(amount) FROM carts_src c JOIN sales s ON c.cart = s.cart GROUP BY state;
-- native
SELECT state, count(*), sum(units), max(amount) FROM carts_src c JOIN sales_native s ON c.cart = s.cart GROUP BY state;
-- race group-by-key
SELECT count(*), max(n), max(top) FROM (SELECT cart, sum(units) AS n, max(amount) AS top FROM sales GROUP BY cart);
-- native
SELECT count(*), max(n), max(top) FROM (SELECT cart, sum(units) AS n, max(amount) AS top FROM sales_native GROUP BY cart);
-- race text-scan
SELECT till, count(*), sum(units), max(amount), min(sold) FROM sales_text GROUP BY till;
-- native
SELECT till, count(*), sum(units), max(amount), min(sold) FROM sales_csv GROUP BY till;
-- race lookup
SELECT count(*), sum(units) FROM sales_text WHERE item = 31415;
-- race sample
SELECT count(*), sum(units) FROM sales_text TABLESAMPLE (BUCKET 6 OUT OF 16 ON item);
-- stock
SELECT count(*), sum(units) FROM sales_text WHERE item % 16 = 5;
-- race parquet-scan
SELECT till, count(*), sum(units), max(amount) FROM sales_src WHERE sold > '2024-01-01' GROUP BY till;
-- race write-parquet
INSERT OVERWRITE TABLE out_parquet SELECT * FROM sales_src;
-- before
REFRESH TABLE out_parquet;
-- native
INSERT OVERWRITE TABLE sales_native SELECT /*+ REPARTITION(32, cart) */ * FROM sales_src;
-- answer
SELECT count(*), sum(amount) FROM out_parquet;
-- race write-text
INSERT OVERWRITE TABLE out_text SELECT * FROM sales_src;
-- answer
SELECT count(*) FROM out_text;
-- race cluster-by
INSERT OVERWRITE DIRECTORY '${scratch}/clustered' SELECT * FROM sales_src CLUSTER BY cart;
-- before
SET mapreduce.job.reduces=16;
-- answer
SELECT count(*) FROM text.`${scratch}/clustered`;
-- race dynamic-partitions
INSERT OVERWRITE TABLE by_day PARTITION (day) SELECT cart, state, buyer % 365 FROM carts_src;
-- before
SET hive.exec.dynamic.partition.mode=nonstrict;
DROP TABLE IF EXISTS by_day;
CREATE TABLE by_day (cart bigint, state string) PARTITIONED BY (day int) STORED AS PARQUET;
-- answer
SELECT count(*), count(DISTINCT day) FROM by_day;
-- race delta-join
SELECT state, count(*), sum(units), max(amount) FROM carts_delta c JOIN sales_delta s ON c.cart = s.cart GROUP BY state;
-- race first-join-unproven
SELECT state, count(*), sum(units), max(amount) FROM carts c JOIN sales_foreign s ON c.cart = s.cart GROUP BY state;
-- before
ALTER TABLE sales_foreign SET SERDEPROPERTIES ('serialization.note'='${run}');
-- race orc-string-join
SELECT state, count(*), sum(units), max(amount) FROM carts_orc c JOIN sales_orc s ON c.code = s.code GROUP BY state;
-- race orc-scan
SELECT count(code), sum(units), max(amount) FROM sales_orc;
-- race write-orc-string-key
INSERT OVERWRITE TABLE out_orc SELECT concat('cart-', cart), units, amount FROM sales_src;
-- before
REFRESH TABLE out_orc;
-- answer
SELECT count(*), sum(amount) FROM out_orc;
-- race two-column-key
SELECT count(*), max(n) FROM (SELECT item, till, sum(units) AS n FROM sales_pair GROUP BY item, till);
-- race skewed-null-keys
SELECT count(*), max(n) FROM (SELECT cart, sum(units) AS n FROM sales_skewed GROUP BY cart);
-- race thousand-buckets
SELECT count(*), max(n) FROM (SELECT cart, sum(units) AS n FROM sales_thousand GROUP BY cart);
-- race gzip-text
SELECT till, count(*), sum(units), max(amount) FROM sales_gzip GROUP BY till;
-- race wide-parquet
SELECT max(hash(*)) FROM wide;
-- race wide-text
SELECT max(c3), max(c51), max(c98) FROM wide_text;
-- race many-groups
SELECT count(*), max(n) FROM (SELECT item, sum(units) AS n FROM sales_src GROUP BY item);
-- race many-string-groups
SELECT count(*), max(n) FROM (SELECT concat(till, item % 40000) AS code, sum(units) AS n FROM sales_src GROUP BY 1);
-- race sequence-file-scan
SELECT till, count(*), max(amount) FROM sales_sequence GROUP BY till;
-- race nested-parquet
SELECT sale.till, sum(pair[0]) FROM sales_nested GROUP BY sale.till;
-- race nested-text
SELECT sale.till, sum(pair[0]) FROM sales_nested_text GROUP BY sale.till;
-- race thousand-partitions
SELECT count(*), sum(units) FROM sales_days;
-- race one-of-thousand-partitions
SELECT count(*), sum(units) FROM sales_days WHERE sold = '2024-01-01';
-- race selective-parquet-filter
SELECT * FROM sales_src WHERE cart = 4711;
-- race sorted-range
SELECT * FROM sales WHERE cart BETWEEN 500000000000 AND 500010000000;
-- race first-rows
SELECT count(*) FROM (SELECT * FROM sales_src WHERE units = 7 LIMIT 10);
-- race write-unbucketed
INSERT OVERWRITE TABLE out_plain SELECT * FROM sales_src;
-- answer
SELECT count(*), sum(amount) FROM out_plain;
-- race tiny-table
SELECT id, count(*) FROM tiny WHERE id < 3 GROUP BY id;
-- race small-query
SELECT count(*) FROM (SELECT * FROM sales_src LIMIT 10);
