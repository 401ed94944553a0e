/* What cameras and editors note in a JPEG or PNG file beside its picture. */
#ifndef TURNPOST_FILES_PHOTO_H
#define TURNPOST_FILES_PHOTO_H

#include "files/attachment.h"
#include "i18n/message.h"

struct bare_photo {
	struct attachment file; /* the same picture, the same way up, and no notes */
	bool had_place;         /* the notes said where it was taken */
};

/* Fails for any other kind of file, and for a damaged one. The picture itself is not decoded. */
MUST_CHECK bool photo_strip(struct arena *arena, const struct attachment *file,
			    struct bare_photo *bare);

/* The files, with each photo bare that says where it was taken. Adds a note for each of those. */
struct attachments photos_without_places(struct arena *arena, struct attachments files,
					 struct messages *notes);

#endif
