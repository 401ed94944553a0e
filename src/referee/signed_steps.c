/* Replaying what a pinned seat did: each move must be what its key signed. */
#include "base/signed_text.h"
#include "referee/step.h"

/* A move that waited for a yes may have been signed in an earlier phase. */
static const struct message *read_signed(const struct step *step, struct signed_text *text)
{
	struct replay *replay = step->replay;
	const struct replayed_seat *seat = &replay->seats[step->seat];

	if (!signed_text_from_json(step->arena, json_object_get(step->entry, "signed"), text))
		return MESSAGE(step->arena, "verify.unsigned");
	if (!signed_text_is_by(step->arena, text, seat->key))
		return MESSAGE(step->arena, "verify.forged");
	if (!text_equal(text->uid, replay->uid) || text->seat != step->seat ||
	    text->phase_id < seat->pinned_in || text->phase_id > step->match->chance.phase_id)
		return MESSAGE(step->arena, "verify.reused");
	replay->signatures++;
	return NULL;
}

static bool makes_sheet(const struct step *step, const struct signed_text *text,
			struct strings recorded)
{
	struct arena *arena = step->arena;
	const struct game *game = step->match->fixture.game;
	const struct game_view *view = game->rules->view(arena, step->match->state, step->seat);
	bool replaces_sheet;
	struct strings signed_orders = signed_text_orders(
		arena, text, view_nicks(arena, game->views, view, step->replay->nicks),
		&replaces_sheet);
	struct strings standing = view_sheet(arena, game->views, view), orders = {0}, canonical;
	struct refusal refusal;

	if (!replaces_sheet && !game->views->amends_sheet &&
	    !strings_contain(standing, EMPTY_SHEET))
		FOR_EACH (order, standing)
			PUSH(arena, orders, *order);
	FOR_EACH (order, signed_orders)
		PUSH(arena, orders, *order);
	return signed_orders.count &&
	       game->views->check(arena, view, orders, &canonical, &refusal) &&
	       text_equal(strings_join(arena, canonical, ";"), strings_join(arena, recorded, ";"));
}

const struct message *step_check_signed_orders(const struct step *step, struct strings orders)
{
	struct replayed_seat *seat = &step->replay->seats[step->seat];
	struct signed_text text;
	const struct message *wrong = read_signed(step, &text);

	if (wrong)
		return wrong;
	if (orders.count == 1 && text_equal(orders.items[0], RESIGNATION) &&
	    strings_contain(text.moves, RESIGNATION))
		return NULL;
	if (text.phase_id != step->match->chance.phase_id || text.counter <= seat->orders_counter)
		return MESSAGE(step->arena, "verify.reused");
	seat->orders_counter = text.counter;
	return makes_sheet(step, &text, orders) ? NULL
						: MESSAGE(step->arena, "verify.not-as-signed");
}

const struct message *step_pin(struct step *step)
{
	struct replayed_seat *seat = &step->replay->seats[step->seat];
	const char *key = json_text_at(step->entry, "key");
	struct signed_text text;

	if (!public_key_is_valid(key))
		return MESSAGE(step->arena, "verify.malformed");
	if (seat->key && !step->by_master) {
		const struct message *wrong = read_signed(step, &text);

		if (wrong)
			return wrong;
		if (!strings_contain(text.moves, text_format(step->arena, "pin %s", key)))
			return MESSAGE(step->arena, "verify.not-as-signed");
	}
	seat->key = key;
	seat->pinned_in = step->match->chance.phase_id;
	step->remark = "verify.remark.pin";
	return NULL;
}

/* `stop` gives up every seat of a person, and needs no signature. */
const struct message *step_resign(struct step *step)
{
	struct signed_text text = {0};

	if (!step->replay->seats[step->seat].key)
		return NULL;

	const struct message *wrong =
		json_object_get(step->entry, "signed") ? read_signed(step, &text) : NULL;

	if (!strings_contain(text.moves, "resign"))
		step->remark = "verify.remark.resign";
	return wrong;
}
