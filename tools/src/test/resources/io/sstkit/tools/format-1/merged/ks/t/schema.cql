CREATE TABLE IF NOT EXISTS ks.t (
    k int,
    v text,
    PRIMARY KEY (k)
);
