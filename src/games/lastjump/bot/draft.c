/* The bot's sheet as it grows, and the judgements that both phases need. */
#include "games/lastjump/bot/bot.h"

/* A route's worth, in population. */
#define DISTANCE_WORTH 3
#define ESCAPE_WORTH 12
#define FATAL_WORTH (-10)

bool lj_at_random(const struct bot *bot, int percent)
{
	return (int)stream_below(bot->bot_random, 100) < percent;
}

bool lj_try_orders(struct bot *bot, const struct lj_order *orders, size_t count)
{
	struct lj_sheet longer = lj_sheet_copy(bot->arena, bot->sheet);
	struct refusal refusal;

	for (size_t i = 0; i < count; i++)
		PUSH(bot->arena, longer, orders[i]);
	if (!lj_check_sheet(bot->arena, bot->view, longer, &refusal))
		return false;
	bot->sheet = longer;
	return true;
}

struct cards lj_cards_left(const struct bot *bot)
{
	return lj_cards_minus(bot->view->holdings[bot->seat].hand,
			      lj_sheet_cost(bot->seat, bot->sheet));
}

int lj_route_worth(const struct lj_board *board, struct jump_card card)
{
	int to_go = board->settings.goal - board->distance;

	if (card.cost >= board->population)
		return FATAL_WORTH;
	return (card.distance >= to_go ? ESCAPE_WORTH : DISTANCE_WORTH * card.distance) - card.cost;
}
