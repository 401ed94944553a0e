/* What became of one try at handing a message on. */
#ifndef TURNPOST_MAIL_OUT_DELIVERY_H
#define TURNPOST_MAIL_OUT_DELIVERY_H

enum delivery_result {
	DELIVERY_DONE,
	DELIVERY_DEFERRED, /* this recipient, for now */
	DELIVERY_REFUSED,  /* this recipient, for good */
	/* The rest are our own trouble. */
	DELIVERY_OUTAGE,   /* before the recipient was named, so it is the same for every letter */
	DELIVERY_BLOCKED,  /* after that, so another letter may fare better */
	DELIVERY_DOUBTFUL, /* refused for good, with no word on whether we or this letter are why */
};

struct delivery {
	enum delivery_result result;
	const char *trouble; /* fit for the log; NULL when done */
};

#endif
