"""Campaigns as data. Each encounter in one is a scenario for the envs."""
