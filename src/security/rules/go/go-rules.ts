import type { RuleSet } from '../rule-types';
import { BEHAVIOURS } from './behaviours';
import { MISUSES } from './misuses';
import { OUTPUT_SINKS } from './output-sinks';
import { QUERY_SINKS } from './query-sinks';
import { SANITIZERS } from './sanitizers';
import { SOURCES } from './sources';
import { SYSTEM_SINKS } from './system-sinks';

export const GO_RULES: RuleSet = {
  triggers:
    /"(net\/http|math\/rand(\/v2)?|crypto(\/(md5|sha1|des|rc4))?)"|gin-gonic\/gin|labstack\/echo|gorilla\/|\/sessions"|\/cors"|x\/(crypto|exp\/rand)|jwt|InsecureSkipVerify|\.(Getenv|LookupEnv|Environ)\(/,
  harmlessTypes: /^(u?int(8|16|32|64|ptr)?|float(32|64)|complex(64|128)|bool|Time|Duration|UUID|ObjectID)$/,
  sources: SOURCES,
  parameters: [],
  sinks: [...QUERY_SINKS, ...SYSTEM_SINKS, ...OUTPUT_SINKS],
  misuses: MISUSES,
  behaviours: [...BEHAVIOURS, ...SANITIZERS],
};
