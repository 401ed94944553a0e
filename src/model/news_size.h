/* Keeps the news, which players can make as long as they like, to the size of a mail. */
#ifndef TURNPOST_MODEL_NEWS_SIZE_H
#define TURNPOST_MODEL_NEWS_SIZE_H

#include "i18n/message.h"

/* What one mail has room for, in the units of news_weight. */
#define NEWS_ROOM 40000
/* What each item weighs besides its text. */
#define WORDING_BYTES 200
#define MOST_NEWS_ITEMS (NEWS_ROOM / WORDING_BYTES)

/* About the bytes that they take in HTML. */
size_t news_weight(struct messages news);

/* Leaves out the oldest talk, and then the oldest events, until the rest fits. Returns how many. */
size_t news_trim(struct arena *arena, struct messages *news, size_t room);

/* Cuts the news into parts that fit a mail, from the latest back. Returns how many there are. */
size_t news_part(struct messages news, size_t number, struct messages *part);

#endif
