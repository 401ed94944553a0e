#include "store/games/applicants.h"

#include "store/db/query.h"

void applicant_add(struct db *db, int64_t game_id, const struct applicant *applicant)
{
	QUERY(db,
	      "INSERT INTO applicant (game_id, person_id, role, nick) VALUES ($1, $2, $3, $4)"
	      " ON CONFLICT (game_id, person_id) DO UPDATE SET role = $3, nick = $4",
	      ID(game_id), ID(applicant->person_id), TEXT(role_names[applicant->role]),
	      TEXT(applicant->nick));
}

void applicant_rank(struct db *db, int64_t game_id, int64_t person_id, const char *typed)
{
	QUERY(db, "UPDATE applicant SET typed_ranking = $3 WHERE game_id = $1 AND person_id = $2",
	      ID(game_id), ID(person_id), TEXT(typed));
}

void applicant_remove(struct db *db, int64_t game_id, int64_t person_id)
{
	QUERY(db, "DELETE FROM applicant WHERE game_id = $1 AND person_id = $2", ID(game_id),
	      ID(person_id));
}

struct applicants applicants_of_game(struct db *db, int64_t game_id)
{
	struct applicants applicants = {0};
	struct rows rows =
		QUERY(db,
		      "SELECT person_id, role, nick, address, typed_ranking FROM applicant"
		      " JOIN person ON id = person_id WHERE game_id = $1 AND NOT stopped"
		      " ORDER BY asked_at",
		      ID(game_id));

	while (rows_next(&rows)) {
		struct applicant applicant = {read_number(&rows)};

		applicant.role = read_choice(&rows, role_names);
		applicant.nick = read_text(&rows);
		applicant.address = read_text(&rows);
		applicant.typed_ranking = read_text(&rows);
		PUSH(db->arena, applicants, applicant);
	}
	return applicants;
}
