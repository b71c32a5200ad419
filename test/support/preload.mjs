// Loaded before a bundle with `node --import`, to give a real process a fault or another clock.
import { conditionsOf, impose } from "./faults.mjs";

const { PLUGIN_DATA, HOURS_AHEAD, FAULT } = process.env;
impose(conditionsOf(PLUGIN_DATA, Number(HOURS_AHEAD), JSON.parse(FAULT)));
