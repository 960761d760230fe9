-- A visit is kept for 30 days.
CREATE TABLE shop.visits (
    customer int,
    day date,
    at timestamp,
    page text,
    PRIMARY KEY ((customer, day), at)
) WITH default_time_to_live = 2592000
    AND compaction = {'class': 'TimeWindowCompactionStrategy',
        'compaction_window_unit': 'DAYS', 'compaction_window_size': 1};
