/* Who is at a table, and what each may see. */
#include <glib.h>

#include "table/core/settings.h"
#include "table/core/table.h"

struct member *table_member(const struct table *table, int64_t member_id)
{
	FOR_EACH (member, table->members)
		if ((*member)->id == member_id)
			return *member;
	return NULL;
}

static bool has_seat(const struct table *table, seat_t seat)
{
	return viewer_is_seat(seat) && seat <= table->row.seats;
}

void table_index_seats(struct table *table)
{
	int seats = CLAMP(table->row.seats, 0, LAST_SEAT);

	table->holders = NEW_ARRAY(table->arena, struct member *, seats + 1);
	table->nicks = (struct strings){0};
	FOR_EACH (member, table->members)
		if (has_seat(table, (*member)->seat) && (*member)->standing != STANDING_LEFT)
			table->holders[(*member)->seat] = *member;
	FOR_EACH_SEAT (seat, seats)
		if (table->holders[seat])
			PUSH(table->arena, table->nicks, table->holders[seat]->nick);
}

struct member *table_seat(const struct table *table, seat_t seat)
{
	return has_seat(table, seat) ? table->holders[seat] : NULL;
}

struct member *table_part_of(const struct table *table, int64_t person_id, enum role role)
{
	FOR_EACH (member, table->members)
		if ((*member)->person_id == person_id && (*member)->role == role &&
		    (*member)->standing == STANDING_ACTIVE)
			return *member;
	return NULL;
}

struct member *table_first_master(const struct table *table)
{
	FOR_EACH (member, table->members)
		if ((*member)->role == ROLE_MASTER && (*member)->standing == STANDING_ACTIVE)
			return *member;
	return NULL;
}

struct members table_players(const struct table *table)
{
	struct members players = {0};

	if (table->row.seats) {
		FOR_EACH_SEAT (seat, table->row.seats)
			if (table_seat(table, seat))
				PUSH(table->arena, players, table_seat(table, seat));
		return players;
	}
	FOR_EACH (member, table->members)
		if ((*member)->role == ROLE_PLAYER && (*member)->standing == STANDING_ACTIVE)
			PUSH(table->arena, players, *member);
	return players;
}

bool member_reads_mail(const struct member *member)
{
	return member->person_id && member->standing == STANDING_ACTIVE;
}

bool member_is_absent(const struct member *member)
{
	return member->standing == STANDING_RESIGNED ||
	       (member->standing == STANDING_ACTIVE && (member->away_until || member->abandoned));
}

bool table_has_had_seat(const struct table *table, int64_t person_id)
{
	FOR_EACH (member, table->members)
		if ((*member)->person_id == person_id && (*member)->role == ROLE_PLAYER &&
		    ((*member)->seat || (*member)->standing == STANDING_ACTIVE))
			return true;
	return false;
}

bool table_is_blind(const struct table *table, const struct member *master)
{
	return table_has_had_seat(table, master->person_id) ||
	       option_is(&table->settings, "blind", "on");
}

bool table_has_seeing_master(const struct table *table)
{
	FOR_EACH (member, table->members)
		if ((*member)->role == ROLE_MASTER && member_reads_mail(*member) &&
		    !table_is_blind(table, *member))
			return true;
	return false;
}

const struct member *table_playing_master(const struct table *table)
{
	FOR_EACH (member, table->members)
		if ((*member)->role == ROLE_MASTER && member_reads_mail(*member) &&
		    table_has_had_seat(table, (*member)->person_id))
			return *member;
	return NULL;
}

viewer_t table_viewer(const struct table *table, const struct member *member)
{
	if (member->role == ROLE_MASTER && !table_is_blind(table, member))
		return VIEWER_GM;
	return member->seat;
}

audience_t table_hearing(const struct table *table, const struct member *member)
{
	audience_t hearing = viewer_hearing(table_viewer(table, member));

	return member->role == ROLE_MASTER ? audience_with(hearing, VIEWER_GM) : hearing;
}

bool member_hears(const struct member *member, int64_t number, const struct message *event)
{
	return member->role != ROLE_WATCHER || number > member->came_after_event ||
	       !text_starts(event->id, "talk.");
}

const struct game_view *table_view(const struct table *table, viewer_t viewer)
{
	return table->game->rules->view(table->arena, table->state, viewer);
}

static bool has_had_blind_master(const struct table *table)
{
	FOR_EACH (member, table->members)
		if ((*member)->role == ROLE_MASTER && table_is_blind(table, *member))
			return true;
	return false;
}

bool table_reveals_all(const struct table *table)
{
	const struct game_views *views = table->game->views;

	if (table->row.stage != STAGE_OVER || !table->state || !views->ballot_secrecy)
		return table->row.stage == STAGE_OVER;

	struct ballot_secrecy secrecy = views->ballot_secrecy(table_view(table, VIEWER_GM));

	/* Otherwise `finish` would be a blind game master's way to the votes. */
	return !secrecy.was_held ||
	       (!secrecy.is_for_good &&
		(table->game->rules->is_over(table->state) || !has_had_blind_master(table)));
}

bool table_takes_newcomers(const struct table *table)
{
	return table->row.stage == STAGE_RUNNING && table->game->rules->reseat;
}

bool table_takes_players(const struct table *table)
{
	return table->row.stage == STAGE_LOBBY || table_takes_newcomers(table);
}

enum press table_press(const struct table *table)
{
	return table->row.stage == STAGE_OVER
		       ? PRESS_PRIVATE
		       : settings_press(table->arena, table->game, &table->settings);
}

const char *table_switch(const struct table *table, const char *setting)
{
	const char *chosen = settings_choice(table->arena, table->game, &table->settings, setting);

	if (chosen)
		return chosen;
	return text_equal(setting, NEWSPAPER_SETTING) && table_press(table) == PRESS_UNSIGNED
		       ? "on"
		       : "off";
}

bool table_offers(const struct table *table, const char *setting)
{
	return !text_equal(table_switch(table, setting), "off");
}

bool table_is_in_turns(const struct table *table)
{
	return table->game->views->in_turns;
}

bool table_absence_is(const struct table *table, const char *way)
{
	const struct phase_info *phase_info = &table->phase_info;
	bool must_wait = phase_info->silence_ends_game || phase_info->timing == TIMED_BY_POOL ||
			 phase_info->timing == UNTIMED;

	if (must_wait && option_is(&table->settings, "absence", "pass"))
		return text_equal(way, "pause");
	return option_is(&table->settings, "absence", way);
}

double table_period(const struct table *table)
{
	return (double)(table->phase_info.period ? table->phase_info.period
						 : option_seconds(&table->settings, "period"));
}

double table_pool(const struct table *table)
{
	return (double)settings_pool(&table->settings, table->phase_info.timing);
}

bool table_has_part_of_sheet(const struct table *table, const struct member *player)
{
	return table->game->views->is_sheet_complete && !table_is_in_turns(table) && player->seat &&
	       table->row.stage == STAGE_RUNNING && !player->ready &&
	       table_sheet(table, player->seat).count;
}

static bool is_awaited(const struct table *table, const struct member *player)
{
	double pool = table_pool(table);

	/* No bot plays over the orders that a player gave before leaving. */
	if (member_is_absent(player))
		return !player->ready && !table_absence_is(table, "pass") &&
		       !(table_absence_is(table, "bot") && table_has_part_of_sheet(table, player));
	if (pool && player->pool_used >= pool && !table_is_in_turns(table))
		return false;
	return !player->ready || player->holding;
}

audience_t table_awaited(const struct table *table)
{
	audience_t awaited = {0};

	if (table->row.stage != STAGE_RUNNING)
		return awaited;
	FOR_EACH (member, table->members)
		if ((*member)->seat && (*member)->standing != STANDING_LEFT &&
		    is_awaited(table, *member))
			audience_add(&awaited, (*member)->seat);
	return audience_common(awaited, table->phase_info.awaited);
}

bool table_awaits(const struct table *table, const struct member *player)
{
	return table->row.stage == STAGE_RUNNING &&
	       audience_has(table->phase_info.awaited, player->seat) && is_awaited(table, player);
}

audience_t table_awaited_openly(const struct table *table)
{
	return table->phase_info.discreet && table->row.stage == STAGE_RUNNING
		       ? table->phase_info.awaited
		       : table_awaited(table);
}

bool table_seems_ready(const struct table *table, const struct member *player)
{
	return table->phase_info.discreet ? !audience_has(table->phase_info.awaited, player->seat)
					  : player->ready;
}

struct strings table_sheet(const struct table *table, seat_t seat)
{
	return view_sheet(table->arena, table->game->views, table_view(table, seat));
}

double table_seconds(const struct table *table, const char *option)
{
	return (double)option_seconds(&table->settings, option);
}

audience_t seats_left(const struct table *table)
{
	audience_t seats = {0};

	if (table->game->rules->reseat)
		FOR_EACH (member, table->members)
			if ((*member)->standing == STANDING_RESIGNED)
				audience_add(&seats, (*member)->seat);
	return seats;
}

int table_count_players(const struct table *table)
{
	return table->row.seats ? table->row.seats - audience_size(seats_left(table))
				: (int)table_players(table).count;
}

audience_t seats_absent(const struct table *table)
{
	audience_t seats = {0};

	FOR_EACH (member, table->members)
		if (member_is_absent(*member))
			audience_add(&seats, (*member)->seat);
	return seats;
}

audience_t seats_for_bots(const struct table *table)
{
	audience_t seats = table_absence_is(table, "bot") ? seats_absent(table) : AUDIENCE_NONE;

	FOR_EACH (member, table->members) {
		if (!(*member)->person_id && (*member)->standing == STANDING_ACTIVE)
			audience_add(&seats, (*member)->seat);
		/* Their time away is over, though the scheduler has yet to say so. */
		if ((*member)->standing == STANDING_ACTIVE && (*member)->away_until &&
		    (*member)->away_until <= table->transaction->now)
			audience_remove(&seats, (*member)->seat);
	}
	return audience_common(seats, table_awaited(table));
}

audience_t seats_wanting_players(const struct table *table)
{
	audience_t seats = {0};

	FOR_EACH (member, table->members)
		if (member_is_absent(*member) && !(*member)->away_until)
			audience_add(&seats, (*member)->seat);
	return audience_minus(seats, table->phase_info.out);
}

audience_t seats_without_players(const struct table *table)
{
	return audience_union(seats_wanting_players(table), seats_left(table));
}
