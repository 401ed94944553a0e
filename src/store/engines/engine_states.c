#include "store/engines/engine_states.h"

#include <sodium.h>

#include "store/db/query.h"

/* Small, since each connection keeps buffers for the largest piece that it has carried. */
#define PIECE_BYTES 32768

#define TURN_BEFORE "(SELECT max(turn) FROM engine_state WHERE game_id = $1 AND turn < $2)"

const char *engine_state_save(struct db *db, int64_t game_id, int turn, FILE *archive)
{
	unsigned char *piece = arena_alloc(db->arena, PIECE_BYTES), hash[crypto_hash_sha256_BYTES];
	crypto_hash_sha256_state hashing;
	size_t size;

	QUERY(db, "DELETE FROM engine_state WHERE game_id = $1 AND (turn >= $2 OR turn < $3)",
	      ID(game_id), NUMBER(turn), NUMBER(turn - TURNS_OF_STATE_KEPT));
	crypto_hash_sha256_init(&hashing);
	rewind(archive);
	for (int number = 0; !db_failed(db) && (size = fread(piece, 1, PIECE_BYTES, archive));
	     number++) {
		struct arena *lasting = db_begin_scratch(db);

		crypto_hash_sha256_update(&hashing, piece, size);
		QUERY(db,
		      "INSERT INTO engine_state (game_id, turn, piece, bytes) VALUES ($1, $2, $3, $4)",
		      ID(game_id), NUMBER(turn), NUMBER(number), BYTES(piece, size));
		db_end_scratch(db, lasting);
	}
	if (ferror(archive))
		db_fail(db, "cannot read an engine's state back from the disk");
	crypto_hash_sha256_final(&hashing, hash);
	return text_hex(db->arena, hash, sizeof hash);
}

bool engine_state_load(struct db *db, int64_t game_id, int turn, FILE *archive)
{
	bool has_more = true;

	for (int number = 0; has_more; number++) {
		struct arena *lasting = db_begin_scratch(db);
		struct rows rows = QUERY(db,
					 "SELECT bytes FROM engine_state WHERE game_id = $1"
					 " AND turn = " TURN_BEFORE " AND piece = $3",
					 ID(game_id), NUMBER(turn), NUMBER(number));
		size_t size = 0;
		const void *piece = rows_next(&rows) ? read_bytes(&rows, &size) : NULL;

		has_more = piece && fwrite(piece, 1, size, archive) == size;
		db_end_scratch(db, lasting);
	}
	return fflush(archive) == 0 && !ferror(archive);
}

bool engine_state_is_kept(struct db *db, int64_t game_id, int turn)
{
	return first_number(QUERY(db, "SELECT count(" TURN_BEFORE ")", ID(game_id), NUMBER(turn)));
}
