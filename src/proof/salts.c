#include "proof/salts.h"

#include <sodium.h>

struct reader_salt salt_for_reader(struct reader_salt masters, viewer_t reader)
{
	struct reader_salt salt = {0};
	const unsigned char number[] = {(unsigned char)(reader >> 8), (unsigned char)reader};

	if (reader == VIEWER_GM)
		return masters;
	if (viewer_is_seat(reader))
		crypto_generichash(salt.bytes, sizeof salt.bytes, number, sizeof number,
				   masters.bytes, sizeof masters.bytes);
	return salt;
}

const char *salted_document_hash(struct arena *arena, struct reader_salt salt, bool is_report,
				 int turn, const char *sha256)
{
	return chain_salted_hash(
		arena, salt.bytes,
		text_format(arena, "%s %d %s", is_report ? "report" : "sheet", turn, sha256));
}
