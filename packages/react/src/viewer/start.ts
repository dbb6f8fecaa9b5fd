import { enhance } from "./index.ts";

enhance();
