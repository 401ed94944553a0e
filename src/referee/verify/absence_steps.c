/*
 * Replaying who was absent, by the rules of table/play/absence.c. An absence that the record does
 * not bear out fails at a pinned seat. At any other it just does not count, should the seat pin a
 * key later.
 */
#include "i18n/time_text.h"
#include "model/options.h"
#include "referee/verify/step.h"

/* The server's defaults, for an option that was unset. */
#define USUAL_MISSES 2
#define USUAL_AWAY_DAYS 14
#define MAX_AWAY_DAYS 365
/* The server grants an hour beyond the allowance, and the record has only whole seconds. */
#define ALLOWANCE_SLACK (HOUR + 10 * MINUTE)
#define ROUNDING_SECONDS 2
/* The scheduler ends an absence only once it has read the mail that came before that time. */
#define LONGEST_OVERSTAY DAY

static struct attendance *attendance_of(const struct replay_step *step, seat_t seat)
{
	return &step->replay->seats[seat].attendance;
}

static const struct message *unfounded(const struct replay_step *step, const char *id)
{
	return step->replay->seats[step->seat].key ? MESSAGE(step->arena, id) : NULL;
}

static bool has_sheet(const struct replay_step *step, seat_t seat)
{
	const struct game *game = step->match->match_setup.game;

	return view_sheet(step->arena, game->views,
			  game->rules->view(step->arena, step->match->state, seat))
		.count;
}

static void end_leave(const struct replay_step *step, struct attendance *attendance)
{
	if (attendance->away_until > step->at)
		attendance->away_used -= attendance->away_until - step->at;
	attendance->away_until = 0;
}

const struct message *step_away(struct replay_step *step)
{
	struct attendance *attendance = attendance_of(step, step->seat);
	int64_t until = json_number_at(step->entry, "until");
	int64_t days = option_number(&step->replay->settings, "away", USUAL_AWAY_DAYS);
	const struct message *wrong =
		step->replay->seats[step->seat].key ? step_check_signed_away(step) : NULL;

	if (wrong)
		return wrong;
	end_leave(step, attendance);
	if (days < 0 || days > MAX_AWAY_DAYS || until < step->at ||
	    until - step->at > days * DAY + ALLOWANCE_SLACK - attendance->away_used)
		return unfounded(step, "verify.absence.allowance");
	attendance->away_used += until - step->at;
	attendance->away_until = until;
	attendance->is_abandoned = false;
	return NULL;
}

const struct message *step_back(struct replay_step *step)
{
	struct attendance *attendance = attendance_of(step, step->seat);

	end_leave(step, attendance);
	attendance->has_left = attendance->is_abandoned = attendance->is_being_abandoned = false;
	attendance->misses = 0;
	return NULL;
}

void step_note_own_orders(const struct replay_step *step)
{
	struct attendance *attendance = attendance_of(step, step->seat);

	attendance->has_left = attendance->is_being_abandoned = false;
	if (match_phase_info(step->match).discreet)
		return;
	end_leave(step, attendance);
	attendance->is_abandoned = false;
	attendance->misses = 0;
}

/* Whether the seat gets a miss if the clock ends the phase now. */
static bool is_missing(const struct replay_step *step, const struct phase_info *phase_info,
		       seat_t seat)
{
	int64_t period = phase_info->period ? phase_info->period
					    : option_seconds(&step->replay->settings, "period");

	return !phase_info->discreet && audience_has(phase_info->awaited, seat) &&
	       !attendance_of(step, seat)->away_until &&
	       2 * (step->at - step->replay->opened_at + ROUNDING_SECONDS) >= period &&
	       !has_sheet(step, seat);
}

/* It is recorded just before the resolution that brings the last miss. */
const struct message *step_abandon(struct replay_step *step)
{
	struct attendance *attendance = attendance_of(step, step->seat);
	struct phase_info phase_info = match_phase_info(step->match);

	if (!is_missing(step, &phase_info, step->seat) ||
	    attendance->misses + 1 < option_number(&step->replay->settings, "misses", USUAL_MISSES))
		return unfounded(step, "verify.absence.misses");
	attendance->is_being_abandoned = true;
	if (step->replay->seats[step->seat].key)
		step->remark = "verify.remark.abandoned";
	return NULL;
}

void step_note_silence(const struct replay_step *step)
{
	struct phase_info phase_info = match_phase_info(step->match);

	if (step->by_master)
		return;
	FOR_EACH_SEAT (seat, step->match->match_setup.setup.seats) {
		struct attendance *attendance = attendance_of(step, seat);

		/* The clock ends every absence that is due before it ends a phase. */
		if (attendance->away_until < step->replay->opened_at - ROUNDING_SECONDS)
			attendance->away_until = 0;
		if (is_missing(step, &phase_info, seat)) {
			attendance->misses++;
			attendance->is_abandoned |= attendance->is_being_abandoned;
		}
	}
}

const struct message *step_resign(struct replay_step *step)
{
	struct attendance *attendance = attendance_of(step, step->seat);

	attendance->has_left = true;
	attendance->away_until = 0;
	if (step->by_master) {
		attendance->removed_by = step->replay->entries;
		attendance->has_sent = false;
		return NULL;
	}
	return step->replay->seats[step->seat].key ? step_check_signed_resign(step) : NULL;
}

const struct message *step_readdress(struct replay_step *step)
{
	struct attendance *attendance = attendance_of(step, step->seat);

	/* The misses and the allowance may or may not start afresh, so this allows for both. */
	*attendance = (struct attendance){.misses = attendance->misses};
	return NULL;
}

const struct message *step_check_stand_in(struct replay_step *step, struct strings orders)
{
	const struct replay *replay = step->replay;
	const struct attendance *attendance = attendance_of(step, step->seat);
	struct arena *arena = step->arena;
	bool only_away = !attendance->has_left && !attendance->is_abandoned;
	int64_t now = step->at > replay->opened_at ? step->at : replay->opened_at;

	step->remark = "verify.remark.bot";
	/* A removed player's sheet may go with them. */
	if (attendance->removed_by == replay->entries - 1 && orders.count == 1 &&
	    text_equal(orders.items[0], EMPTY_SHEET) && has_sheet(step, step->seat))
		return NULL;
	if (only_away && !attendance->away_until)
		return MESSAGE(arena, "verify.absence.present");
	if (only_away && replay->is_strict && now - LONGEST_OVERSTAY > attendance->away_until)
		return MESSAGE(arena, "verify.absence.over");
	if (!option_is(&replay->settings, "absence", "bot"))
		return MESSAGE(arena, "verify.absence.no-bots");
	if (step->match->match_setup.game->views->in_turns
		    ? !audience_has(match_phase_info(step->match).awaited, step->seat)
		    : attendance->has_sent)
		return MESSAGE(arena, "verify.absence.not-awaited");
	return NULL;
}
