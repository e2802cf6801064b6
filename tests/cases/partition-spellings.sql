-- Reference: hive3
CREATE TABLE p (a int) PARTITIONED BY (s string, n int);
alter table p add if not exists partition (S='a', N=1) partition (s='a', n=10) partition (s='b', n=2)
  partition (n=3, s="c d") partition (`s`='e/f', `n`='4') partition (s='50%', n=5) partition (s='..', n=6) partition (s='it\'s', n=7);
SHOW PARTITIONS p;
--> s=../n=6
--> s=50%25/n=5
--> s=a/n=1
--> s=a/n=10
--> s=b/n=2
--> s=c d/n=3
--> s=e%2Ff/n=4
--> s=it%27s/n=7
SHOW PARTITIONS p PARTITION (n=4);
--> s=e%2Ff/n=4
ALTER TABLE p ADD PARTITION (s='z', n=1) PARTITION (s='a', n=1);
--> error
ALTER TABLE p ADD PARTITION (s='z');
--> error
ALTER TABLE p ADD PARTITION (s='z', n=1, x=2);
--> error
ALTER TABLE p ADD PARTITION (s='z', n='many');
--> error
SHOW PARTITIONS p PARTITION (s='z');
ALTER TABLE p TOUCH;
ALTER TABLE p TOUCH PARTITION (s='a', n=1);
ALTER TABLE p TOUCH PARTITION (s='none', n=1);
--> error
ALTER TABLE p PARTITION (s='b', n=2) RENAME TO PARTITION (s='a', n=1);
--> error
ALTER TABLE p PARTITION (s='none', n=2) RENAME TO PARTITION (s='other', n=1);
--> error
ALTER TABLE p PARTITION (s='b', n=2) RENAME TO PARTITION (s='b=c', n=20);
ALTER TABLE p DROP PARTITION (n > 9, s < 'b');
SHOW PARTITIONS p;
--> s=../n=6
--> s=50%25/n=5
--> s=a/n=1
--> s=b%3Dc/n=20
--> s=c d/n=3
--> s=e%2Ff/n=4
--> s=it%27s/n=7
ALTER TABLE p DROP IF EXISTS PARTITION (s='e/f'), PARTITION (s='50%', n>=5), PARTITION (s='none') PURGE;
ALTER TABLE p DROP PARTITION (s='it\'s', n=7);
SHOW PARTITIONS p;
--> s=../n=6
--> s=a/n=1
--> s=b%3Dc/n=20
--> s=c d/n=3
ALTER TABLE p DROP PARTITION (x=1);
--> error
ALTER TABLE p DROP PARTITION (a=1);
--> error
SET hive.exec.drop.ignorenonexistent=false;
ALTER TABLE p DROP PARTITION (n > 100);
--> error
ALTER TABLE p DROP IF EXISTS PARTITION (n > 100);
DROP TABLE absent;
--> error
SET hive.exec.drop.ignorenonexistent=true;
DROP TABLE absent;
DROP VIEW absent;
ALTER TABLE p DROP PARTITION (n <> 3);
SHOW PARTITIONS p;
--> s=c d/n=3
CREATE TABLE d (a int) PARTITIONED BY (day date);
ALTER TABLE d ADD PARTITION (day='2026-01-09') PARTITION (day=DATE '2026-01-10') PARTITION (day='2026-02-01');
ALTER TABLE d DROP PARTITION (day <= '2026-01-10');
SHOW PARTITIONS d;
--> day=2026-02-01
CREATE TABLE flat (a int);
ALTER TABLE flat ADD PARTITION (a=1);
--> error
SHOW PARTITIONS flat;
--> error
