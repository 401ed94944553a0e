#include "mail/parse/signed_mail.h"

#include <gnutls/pkcs7.h>
#include <string.h>

#define PGP_MESSAGE "-----BEGIN PGP SIGNED MESSAGE-----"
#define PGP_SIGNATURE "-----BEGIN PGP SIGNATURE-----"
#define PGP_END "-----END PGP SIGNATURE-----"

const char *pgp_unwrap(struct arena *arena, const char *text)
{
	if (!strstr(text, PGP_MESSAGE))
		return text;

	enum {
		OUTSIDE,
		HEADERS,
		SIGNED,
		SIGNATURE
	} place = OUTSIDE;
	struct strings lines = text_split(arena, text, '\n'), kept = {0};

	FOR_EACH (line, lines) {
		if (place == OUTSIDE && text_starts(*line, PGP_MESSAGE))
			place = HEADERS;
		else if (place == HEADERS)
			place = *text_trim(arena, *line) ? HEADERS : SIGNED;
		else if (place == SIGNED && text_starts(*line, PGP_SIGNATURE))
			place = SIGNATURE;
		else if (place == SIGNATURE)
			place = text_starts(*line, PGP_END) ? OUTSIDE : SIGNATURE;
		else
			PUSH(arena, kept,
			     *line + (place == SIGNED && text_starts(*line, "- ") ? 2 : 0));
	}
	/* Armour that never ends is text that somebody typed. */
	return place == OUTSIDE ? strings_join(arena, kept, "\n") : text;
}

/* GMime can only do this by running another program, which the parser's process may not. */
GMimeObject *smime_unwrap(struct arena *arena, GMimeObject *part)
{
	GMimeDataWrapper *content = GMIME_IS_APPLICATION_PKCS7_MIME(part)
					    ? g_mime_part_get_content(GMIME_PART(part))
					    : NULL;
	gnutls_pkcs7_t parcel;

	if (!content || gnutls_pkcs7_init(&parcel) < 0)
		return part;

	GMimeStream *stream = arena_adopt(arena, g_mime_stream_mem_new(), g_object_unref);

	g_mime_data_wrapper_write_to_stream(content, stream);

	const GByteArray *bytes = g_mime_stream_mem_get_byte_array(GMIME_STREAM_MEM(stream));
	gnutls_datum_t inner = {0};
	GMimeObject *found = NULL;

	if (gnutls_pkcs7_import(parcel, &(gnutls_datum_t){bytes->data, bytes->len},
				GNUTLS_X509_FMT_DER) >= 0 &&
	    gnutls_pkcs7_get_embedded_data(parcel, 0, &inner) >= 0) {
		stream = arena_adopt(
			arena,
			g_mime_stream_mem_new_with_buffer((const char *)inner.data, inner.size),
			g_object_unref);
		found = g_mime_parser_construct_part(
			arena_adopt(arena, g_mime_parser_new_with_stream(stream), g_object_unref),
			NULL);
	}
	gnutls_free(inner.data);
	gnutls_pkcs7_deinit(parcel);
	return found ? arena_adopt(arena, found, g_object_unref) : part;
}
