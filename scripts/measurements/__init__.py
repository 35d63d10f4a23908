"""The measurements that the package stores, and whether they are out of date."""
