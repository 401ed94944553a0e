/* Nobody types these orders. The platform makes them, as games/api/adjudication.h describes. */
#include "games/api/adjudication.h"
#include "games/campaign/view.h"
#include "games/kit/orders.h"

static bool is_masters_order(const struct cp_progress *progress, struct strings words)
{
	audience_t winners;

	if (words_take(&words, RELEASE_ORDER))
		return !words.count;
	return words_take(&words, LAST_RELEASE_ORDER) &&
	       cp_seats_read(words, progress->seats, &winners);
}

static bool is_seats_order(struct strings words)
{
	if (words_take(&words, EMPTY_SHEET))
		return !words.count;
	return words_take(&words, SHEET_ORDER) && are_document_hashes(words);
}

static const char *fault_of(const struct cp_view *view, struct strings words)
{
	const struct cp_progress *progress = &view->progress;

	if (view->viewer == VIEWER_GM && progress->stage != CP_CLOSED)
		return "campaign.not-closed";
	if (view->viewer == VIEWER_GM)
		return is_masters_order(progress, words) ? NULL : "campaign.no-such-order";
	if (view->viewer > progress->playing ||
	    audience_has(audience_minus(progress->unreported, progress->left), view->viewer))
		return "campaign.not-yet";
	if (progress->stage != CP_OPEN)
		return "campaign.not-open";
	if (!viewer_is_seat(view->viewer) || audience_has(progress->left, view->viewer))
		return "campaign.not-playing";
	return is_seats_order(words) ? NULL : "campaign.no-such-order";
}

bool cp_check(struct arena *arena, const struct game_view *view, struct strings orders,
	      struct strings *canonical, struct refusal *refusal)
{
	const char *fault = fault_of(cp_view_of(view),
				     text_words(arena, orders.count == 1 ? orders.items[0] : ""));

	*canonical = orders;
	return !fault || orders_refuse(refusal, MESSAGE(arena, fault), WHOLE_SHEET);
}
