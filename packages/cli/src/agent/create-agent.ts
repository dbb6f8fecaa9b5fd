// Importing the whole package lazily would load its server and React too. This names what is needed.
export { createAgent, noteCacheFolder } from "@plandiff/review";
