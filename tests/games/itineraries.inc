/* The games that tour.c plays: the terms of each, and its stride. */
{"lastjump players=4", 1},
{"lastjump players=5", 1},
{"lastjump players=6", 1},
{"lastjump players=7", 1},
{"lastjump players=8", 1},
{"lastjump players=9", 1},
