"""Scenario files, which describe a situation on the table."""
