"""Plans a person's week: the search sets habits and fixed times, then work is given its sessions, job by job."""
