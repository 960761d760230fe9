CREATE TABLE shop.orders_by_day (
    day date,
    id int,
    customer int,
    placed_at timestamp,
    email text,
    total decimal,
    PRIMARY KEY (day, id)
);
