/* A bot knows no more of the rules than Turnpost does. It only keeps others from waiting. */
#include "games/campaign/view.h"

struct strings cp_bot(struct arena *arena, const struct game_view *view, struct stream *bot_random)
{
	(void)view;
	(void)bot_random;
	return text_words(arena, EMPTY_SHEET);
}
