/* Rolling the dice of the record again. */
#include "proof/dice.h"
#include "referee/verify/step.h"

static bool read_dice(struct arena *arena, const char *text, struct dice *dice)
{
	const char *rest = text;

	return text && dice_read(&rest, dice) == DICE_READ &&
	       text_equal(dice_write(arena, dice), text);
}

const struct message *step_roll(struct replay_step *step)
{
	struct arena *arena = step->arena;
	struct replay *replay = step->replay;
	const json_t *entry = step->entry;
	struct roll_identity identity = {step->match->chance.phase_id, replay->next_phase_id,
					 step->seat, json_flag_at(entry, "secret")};
	struct dice dice;

	if (!read_dice(arena, json_text_at(entry, "dice"), &dice) ||
	    !json_is_integer(json_object_get(entry, "total")) ||
	    (!step->seat && json_object_get(entry, "seat")))
		return MESSAGE(arena, "verify.malformed");
	identity.number =
		++(identity.is_secret ? replay->secret_rolls : replay->open_rolls)[step->seat];
	if (json_number_at(entry, "number") != identity.number)
		return MESSAGE(arena, "verify.roll-number", ARG_NUMBER("number", identity.number));

	struct roll_result result = dice_roll(arena, &dice, &step->match->chance.seed, identity);

	if (json_number_at(entry, "total") != result.total ||
	    !json_equal(json_object_get(entry, "faces"), json_in(arena, roll_faces_json(&result))))
		return MESSAGE(arena, "verify.roll", ARG_TEXT("working", result.working),
			       ARG_NUMBER("total", result.total));
	replay->rolls++;
	if (identity.is_secret)
		step->remark = step->seat ? "verify.remark.roll" : "verify.remark.masters-roll";
	return NULL;
}
