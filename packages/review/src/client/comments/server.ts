import type { CommentsState } from "../../comments/protocol.ts";
import { type Followed, follow, request } from "../connection.ts";
import { receiveComments, startComments } from "./index.ts";

/** Starts taking comments for the server, and gives the value that the connection has to follow. */
export function startServedComments(): Followed {
  startComments({
    apply: (body) => request("comments", "POST", body),
    decide: (body) => request("comments/verdict", "POST", body),
    accept: (thread) => request(`comments/${encodeURIComponent(thread)}/accept`, "POST"),
  });
  return follow<CommentsState>("comments", "comments", receiveComments);
}
