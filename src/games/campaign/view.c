#include "games/campaign/view.h"

static struct facts facts(struct arena *arena, const struct game_view *view)
{
	return cp_progress_facts(arena, &cp_view_of(view)->progress);
}

static const struct game_view *read_view(struct arena *arena, const struct game_setup *setup,
					 viewer_t viewer, const struct facts *known)
{
	struct cp_view *view = NEW(arena, struct cp_view);

	view->viewer = viewer;
	return cp_progress_read(arena, setup, known, &view->progress) ? NULL
								      : (struct game_view *)view;
}

static struct phase_info phase_info(const struct game_view *view)
{
	const struct cp_progress *progress = &cp_view_of(view)->progress;
	audience_t present = audience_minus(audience_up_to(progress->seats), progress->left);
	audience_t playing = audience_minus(
		audience_common(present, audience_up_to(progress->playing)), progress->unreported);
	audience_t included = audience_minus(present, progress->excluded);

	return (struct phase_info){
		.awaited = progress->stage == CP_OPEN ? playing : AUDIENCE_NONE,
		.out = progress->left,
		.waiting = audience_minus(present, playing),
		.timing = progress->stage == CP_OPEN ? TIMED_AS_SET : UNTIMED,
		.turn = progress->turn,
		.newcomers = audience_common(included, cp_new_seats(progress)),
	};
}

static struct strings no_sheet(struct arena *arena, const struct game_view *view)
{
	(void)arena;
	(void)view;
	return (struct strings){0};
}

static struct menus no_menus(struct arena *arena, const struct game_view *view)
{
	(void)arena;
	(void)view;
	return (struct menus){0};
}

static const struct order_word no_order_words[] = {{0}};

const struct game_views cp_views = {
	.game_id = "campaign",
	.is_adjudicated = true,
	.order_words = no_order_words,
	.vocabulary = "sheet sheets report reports preview discard correct deliver release "
		      "rerun winners nobody all gm",
	.facts = facts,
	.read = read_view,
	.check = cp_check,
	.phase_info = phase_info,
	.sheet = no_sheet,
	.menus = no_menus,
	.describe = cp_describe,
	.bot = cp_bot,
};
