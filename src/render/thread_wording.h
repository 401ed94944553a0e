/* Puts a letter's conversations into words, as values for templates/threads/. */
#ifndef TURNPOST_RENDER_THREAD_WORDING_H
#define TURNPOST_RENDER_THREAD_WORDING_H

#include "model/letter.h"

/*
 * Returns a new array, with an object for each thread. Members that do not apply are absent.
 *
 *     title, who_reads, left_out    texts
 *     is_public, has_title          flags
 *     reply_is_post                 a flag: the letter's own key is this thread's
 *     reply_link                    a mailto: link, where the letter has several threads
 *     items                         [{time, writer, lines: [{text, first}]}] or [{time, event}]
 *     vote_counts                   [{heading, rows: [text]}]
 */
json_t *threads_wording(struct arena *arena, const struct letter *letter, struct strings addresses);

/*
 * The name to show as the sender: the writer's, if the letter is one post at the table. Elsewhere
 * it would show on a locked screen who talks to whom. NULL for the service's own name.
 */
const char *threads_sender(struct arena *arena, const struct letter *letter);

#endif
