/* Making sense of a game's row: its rules, its options and its state. */
#ifndef TURNPOST_TABLE_CORE_READING_H
#define TURNPOST_TABLE_CORE_READING_H

#include "table/core/table.h"

/* Fills in the table from its row and members, and sets its `fault` if they cannot be read. */
void table_read(struct table *table);

/* The `fault` that the game would have, or NULL. It keeps nothing else in the arena. */
const char *stored_game_fault(struct arena *arena, struct db *db, const struct stored_game *stored);

/* The state as that phase opened, or NULL. */
const struct game_state *table_opening_state(const struct table *table, int64_t phase_id);

/* As table_view, with the past that the state no longer keeps. Its cost grows with the game. */
const struct game_view *table_whole_view(const struct table *table, viewer_t viewer);

/* Tells a member of a game with a fault that what they sent was not taken. */
const struct message *table_unreadable(const struct table *table);

#endif
