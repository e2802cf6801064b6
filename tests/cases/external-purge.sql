-- Reference: hive4
CREATE EXTERNAL TABLE purged (k int) PARTITIONED BY (p int) TBLPROPERTIES ('external.table.purge'='true');
INSERT INTO purged VALUES (1, 1), (2, 2), (3, 3);
ALTER TABLE purged DROP PARTITION (p=1);
TRUNCATE TABLE purged PARTITION (p=2);
--! folders ${db}/purged
--> p=3
DROP TABLE purged;
CREATE EXTERNAL TABLE kept STORED AS ORC AS SELECT 1 AS k;
DROP TABLE kept;
--! folders ${db}
--> kept
