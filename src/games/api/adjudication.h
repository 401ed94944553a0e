/*
 * What an adjudicated game and the platform agree on. Such a game knows no rules: a person or a
 * program turns the seats' sheets into reports, and the platform keeps both as documents.
 *
 * A turn is two phases. The first takes sheets, and `resolve` closes it. The second is UNTIMED,
 * and lasts until the game master's order to release.
 */
#ifndef TURNPOST_GAMES_API_ADJUDICATION_H
#define TURNPOST_GAMES_API_ADJUDICATION_H

#include "games/api/view.h"

/* A seat's order. The hash of the sheet's text follows, and then those of its files. */
#define SHEET_ORDER "sheet"
/* The game master's orders. The second ends the game, and the winners' numbers follow it. */
#define RELEASE_ORDER "release"
#define LAST_RELEASE_ORDER "end"

/* Options that such a game has. */
#define ENGINE_OPTION "engine"
#define REVIEW_OPTION "review"

/* Whether reports wait for a person, who must then be able to read them. */
bool master_releases(const struct game_setup *setup);

/* Whether these are one or more hashes of files. */
bool are_document_hashes(struct strings words);

/* Whom a report is for, as the record and the turn's folder say it: a number, "all" or "gm". */
const char *reader_word(struct arena *arena, viewer_t reader);
MUST_CHECK bool reader_read(const char *word, int seats, viewer_t *reader);

#endif
