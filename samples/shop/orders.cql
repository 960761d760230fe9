CREATE TABLE shop.orders (
    customer int,
    id int,
    placed_at timestamp,
    email text,
    total decimal,
    PRIMARY KEY (customer, id)
);
