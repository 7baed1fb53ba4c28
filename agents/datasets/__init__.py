"""Games between bots as Parquet files, a row for each decision."""
