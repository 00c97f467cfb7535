/* Taking in a request's body. No reply can be queued during an upload, so the body of a request
 * that is refused is read to its end and discarded. These fail the exchange's job. */
#pragma once

#include "server/http/exchange.h"

/* Call it once the headers are in. */
void upload_begin(struct exchange *exchange);
void upload_receive(struct exchange *exchange, const char *bytes, size_t size);

/* Whether a refusal should be sent now, before the body and at the cost of the connection. */
bool upload_is_worth_preventing(const struct exchange *exchange);

/* Gives the input the whole body, if there is one. */
void upload_finish(struct exchange *exchange, struct request_input *input);
