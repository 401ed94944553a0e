/* Messages about pieces, actions and endings. */
#ifndef TURNPOST_GAMES_VORCEPT_SHOW_PHRASES_H
#define TURNPOST_GAMES_VORCEPT_SHOW_PHRASES_H

#include "games/vorcept/model/duel.h"

struct argument vc_cell_argument(struct arena *arena, const char *name, cell_t cell);
struct argument vc_kind_argument(struct arena *arena, const char *name, enum kind kind);
/* The marked cells, lowest first; "" if there are none. */
const char *vc_cell_list(struct arena *arena, const bool marked[GRID]);
const struct message *vc_and_then(struct arena *arena, const struct message *first,
				  const struct message *second);

/* Names the placing or summoning of this kind. */
const struct message *vc_newcomer_label(struct arena *arena, const struct position *position,
					enum kind kind);

/* The position is the one before the action. */
const struct message *vc_action_news(struct arena *arena, const struct position *position,
				     struct vc_action action);
const struct message *vc_loss_news(struct arena *arena, const struct loss *loss);
const struct message *vc_result(struct arena *arena, const struct position *position);

/* The rule that the action breaks, and what could be done in its place. */
const struct message *vc_explain_fault(struct arena *arena, const struct position *position,
				       struct vc_action action, struct fault fault);

#endif
