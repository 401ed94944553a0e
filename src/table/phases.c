#include "table/phases.h"

#include "base/log.h"
#include "table/letters.h"
#include "table/record.h"

static struct chance chance_of(const struct table *table)
{
	return (struct chance){table->row.seed, table->row.phase_id};
}

static void announce_all(struct table *table, const struct events *events)
{
	FOR_EACH (event, *events)
		table_announce(table, event->audience, event->message);
}

static void end_game(struct table *table)
{
	table->row.stage = STAGE_OVER;
	table->row.deadline = 0;
	log_info("game %s is over", table->row.name);
}

static void open_phase(struct table *table)
{
	table->row.phase_id = table_next_phase_id(table);
	table->row.stage = STAGE_RUNNING;
	table->row.deadline = table->visit->now + option_seconds(&table->settings, "period");
	table->row.settles_at = 0;
	table->changed = true;
	FOR_EACH (member, table->members) {
		(*member)->ready = (*member)->holding = false;
		(*member)->sheet_written_at = 0;
	}
	if (table->game->rules->is_over(table->state))
		end_game(table);
}

static void seat_players(struct table *table, struct members players)
{
	struct chance chance = chance_of(table);
	struct stream stream = chance_stream(&chance, "seating");
	int seats[MAX_SEATS] = {0};

	for (size_t i = 0; i < players.count; i++)
		seats[i] = (int)i + 1;
	if (option_is(&table->settings, "seating", "drawn"))
		stream_shuffle(&stream, seats, players.count);
	for (size_t i = 0; i < players.count; i++)
		players.items[i]->seat = seats[i];
	table->row.seats = table->setup.seats = (int)players.count;
}

const struct message *table_start(struct table *table)
{
	struct members players = table_players(table);
	struct game_setup setup = {(int)players.count, table->setup.options};
	const struct message *wrong = game_check_setup(table->arena, table->game, &setup);
	struct chance chance = chance_of(table);
	struct events events = {0};

	if (wrong)
		return wrong;
	seat_players(table, players);
	table->state = table->game->rules->start(table->arena, &table->setup, &chance, &events);
	table_record_start(table);
	if (table->row.seed_chosen)
		table_announce(table, AUDIENCE_ALL, MESSAGE(table->arena, "event.seed-chosen"));
	announce_all(table, &events);
	open_phase(table);
	table_send_turn_mail(table, true);
	return NULL;
}

bool table_apply(struct table *table, struct member *player, struct strings orders,
		 struct refusal *refusal)
{
	if (!table->game->rules->apply(table->arena, table->state, player->seat, orders, refusal))
		return false;
	player->ready = true;
	player->holding = false;
	table_record(
		table, "orders",
		json_pack("{s:i, s:o}", "seat", player->seat, "orders", json_of_strings(orders)));
	return true;
}

static void note_silent_seats(struct table *table)
{
	FOR_EACH (each, table->members) {
		const struct member *member = *each;

		if (member->seat && member_reads_mail(member) && !member->ready)
			table_announce(table, AUDIENCE_OF(member->seat) | AUDIENCE_MASTERS,
				       MESSAGE(table->arena, "event.silent",
					       ARG_SEAT("seat", member->seat)));
	}
}

void table_resolve(struct table *table, const char *by)
{
	struct chance chance = chance_of(table);
	struct events events = {0};

	note_silent_seats(table);
	table->game->rules->resolve(table->arena, table->state, &chance, &events);
	table_record(table, "resolve", json_pack("{s:s}", "by", by));
	announce_all(table, &events);
	open_phase(table);
	table_send_turn_mail(table, false);
}

static bool has_sheet(const struct table *table, seat_t seat)
{
	return table->game->views->sheet(table->arena, table_view(table, seat)).count > 0;
}

const struct message *table_correct(struct table *table, const struct facts *position,
				    struct strings changes)
{
	const struct message *wrong = NULL;
	struct game_state *corrected =
		table->game->rules->read(table->arena, &table->setup, position, &wrong);
	audience_t had_sheets = 0;

	if (!corrected)
		return wrong;
	FOR_EACH_SEAT (seat, table->row.seats)
		had_sheets |= has_sheet(table, seat) ? AUDIENCE_OF(seat) : 0;
	table->state = corrected;
	table_record_intervention(table, "correct",
				  json_pack("{s:o}", "changes", json_of_strings(changes)));
	table_announce(table, AUDIENCE_ALL, MESSAGE(table->arena, "event.corrected"));
	FOR_EACH_SEAT (seat, table->row.seats) {
		if ((had_sheets & AUDIENCE_OF(seat)) && !has_sheet(table, seat)) {
			table_seat(table, seat)->ready = false;
			table_announce(
				table, AUDIENCE_OF(seat),
				MESSAGE(table->arena, "event.sheet-void", ARG_SEAT("seat", seat)));
		}
	}
	if (table->game->rules->is_over(table->state))
		end_game(table);
	table_send_turn_mail(table, false);
	return NULL;
}

void table_finish(struct table *table)
{
	table_record_intervention(table, "finish", NULL);
	table_announce(table, AUDIENCE_ALL, MESSAGE(table->arena, "event.finished"));
	end_game(table);
	table_send_notice(table, AUDIENCE_ALL, MESSAGE(table->arena, "subject.finished"), NULL);
}
