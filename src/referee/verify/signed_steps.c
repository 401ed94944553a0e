/* Replaying what a pinned seat did: each move must be what its key signed. */
#include <string.h>

#include "i18n/time_text.h"
#include "proof/signed_text.h"
#include "referee/verify/step.h"

/* More days than any allowance has, and few enough to count in seconds. */
#define MAX_DAYS_READ 100000

static struct replayed_seat *seat_of(const struct replay_step *step)
{
	return &step->replay->seats[step->seat];
}

static const struct message *read_signed(const struct replay_step *step, struct signed_text *text)
{
	struct replay *replay = step->replay;

	if (!signed_text_from_json(step->arena, json_object_get(step->entry, "signed"), text))
		return MESSAGE(step->arena, "verify.unsigned");
	if (!signed_text_is_by(step->arena, text, seat_of(step)->key))
		return MESSAGE(step->arena, "verify.forged");
	if (!text_equal(text->uid, replay->uid) || text->seat != step->seat ||
	    text->phase_id < seat_of(step)->pinned_in ||
	    text->phase_id > step->match->chance.phase_id)
		return MESSAGE(step->arena, "verify.reused");
	replay->signatures++;
	return NULL;
}

static size_t times_used(const struct used_block *block, const char *word)
{
	size_t times = 0;

	FOR_EACH (use, block->uses)
		times += text_equal(*use, word);
	return times;
}

/* Takes the block as the seat's latest, if it is for this phase and overtakes those before it. */
static bool take_new_block(const struct replay_step *step, const struct signed_text *text)
{
	struct used_block *block = &seat_of(step)->block;

	if (text->phase_id != step->match->chance.phase_id ||
	    (block->phase_id == text->phase_id && text->counter <= block->counter))
		return false;
	*block = (struct used_block){text->signature, text->phase_id, text->counter};
	return true;
}

/* A block's commands run after its orders, and so in the next phase if those ended this one. */
static bool continues_block(const struct replay_step *step, const struct signed_text *text)
{
	const struct used_block *block = &seat_of(step)->block;
	int64_t phase_id = step->match->chance.phase_id;

	return text_equal(block->signature, text->signature) &&
	       (block->phase_id == phase_id || block->opened_phase_id == phase_id);
}

/* Gives the block's next unused move that starts with this word. */
static const struct message *use_command(struct replay_step *step, const struct signed_text *text,
					 const char *word, const char **move)
{
	struct used_block *block = &seat_of(step)->block;
	struct strings moves = signed_text_moves(step->arena, text, word);

	if (!moves.count)
		return MESSAGE(step->arena, "verify.not-as-signed");
	*move = moves.items[0];
	if (continues_block(step, text) || take_new_block(step, text)) {
		size_t used = times_used(block, word);

		if (used >= moves.count)
			return MESSAGE(step->arena, "verify.reused");
		*move = moves.items[used];
		PUSH(step->arena, block->uses, word);
		return NULL;
	}
	if (step->replay->is_strict)
		return text->phase_id == step->match->chance.phase_id
			       ? MESSAGE(step->arena, "verify.reused")
			       : MESSAGE(step->arena, "verify.kept-back",
					 ARG_NUMBER("phase", text->phase_id));
	/* Release 0.1.0 took a yes at any later time, and recorded neither a yes nor a no. */
	step->remark = "verify.remark.late";
	return NULL;
}

static bool makes_sheet(const struct replay_step *step, const struct signed_text *text,
			struct strings recorded)
{
	struct arena *arena = step->arena;
	const struct game *game = step->match->match_setup.game;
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

const struct message *step_check_signed_orders(struct replay_step *step, struct strings orders)
{
	struct signed_text text;
	const struct message *wrong = read_signed(step, &text);
	const char *move;

	if (wrong)
		return wrong;
	if (orders.count == 1 && text_equal(orders.items[0], RESIGNATION) &&
	    strings_contain(text.moves, RESIGNATION))
		return use_command(step, &text, RESIGNATION, &move);
	if (!take_new_block(step, &text))
		return MESSAGE(step->arena, "verify.reused");
	if (json_object_get(step->entry, "position"))
		seat_of(step)->block.opened_phase_id = step->replay->next_phase_id;
	return makes_sheet(step, &text, orders) ? NULL
						: MESSAGE(step->arena, "verify.not-as-signed");
}

/* For a length that is not given as plain days, the allowance is the only bound. */
static bool outlasts(const struct replay_step *step, const char *move)
{
	const char *number = text_trim(step->arena, move + strlen("away"));
	const char *unit = number + strspn(number, "0123456789");
	int64_t days;

	return text_number(text_slice(step->arena, number, unit - number), 1, MAX_DAYS_READ,
			   &days) &&
	       text_starts("days", text_trim(step->arena, unit)) &&
	       json_number_at(step->entry, "until") > step->at + days * DAY + 1;
}

const struct message *step_check_signed_away(struct replay_step *step)
{
	struct signed_text text;
	const char *move = "away";

	/* Release 0.1.0 kept no signature for it. */
	if (!step->replay->is_strict && !json_object_get(step->entry, "signed")) {
		step->remark = "verify.remark.away";
		return NULL;
	}

	const struct message *wrong = read_signed(step, &text);

	if (wrong || (wrong = use_command(step, &text, "away", &move)))
		return wrong;
	return outlasts(step, move) ? MESSAGE(step->arena, "verify.not-as-signed") : NULL;
}

/* `stop` gives up every seat of a person, and needs no signature. */
const struct message *step_check_signed_resign(struct replay_step *step)
{
	struct signed_text text = {0};
	const struct message *wrong =
		json_object_get(step->entry, "signed") ? read_signed(step, &text) : NULL;
	const char *move;

	if (wrong)
		return wrong;
	if (strings_contain(text.moves, "resign"))
		return use_command(step, &text, "resign", &move);
	step->remark = "verify.remark.resign";
	return NULL;
}

const struct message *step_pin(struct replay_step *step)
{
	struct replayed_seat *seat = seat_of(step);
	const char *key = json_text_at(step->entry, "key"), *move = NULL;
	struct signed_text text;

	if (!public_key_is_valid(key))
		return MESSAGE(step->arena, "verify.malformed");
	step->remark = "verify.remark.pin";
	if (seat->key && !step->by_master) {
		const struct message *wrong = read_signed(step, &text);

		if (wrong || (wrong = use_command(step, &text, "pin", &move)))
			return wrong;
		if (!text_equal(move, text_format(step->arena, "pin %s", key)))
			return MESSAGE(step->arena, "verify.not-as-signed");
	}
	/* Whoever pins a key has not left the game. */
	seat->attendance.has_left &= step->by_master;
	seat->key = key;
	seat->pinned_in = step->match->chance.phase_id;
	return NULL;
}
