-- The columns that goqite reads and writes. A job is hidden until its timeout.
create table if not exists goqite (
  id       text primary key default (lower(hex(randomblob(16)))),
  queue    text not null,
  body     blob not null,
  created  text not null default (strftime('%Y-%m-%dT%H:%M:%fZ')),
  timeout  text not null default (strftime('%Y-%m-%dT%H:%M:%fZ')),
  received integer not null default 0,
  priority integer not null default 0
) strict;

-- With the last two columns, receiving passes over hidden jobs without reading them.
create index if not exists goqite_order on goqite (queue, priority desc, created, timeout, received);

create table if not exists dead_letters (
  queue text not null,
  body  blob not null,
  error text not null,
  died  integer not null default (unixepoch())
) strict;
