// Calls that send data to an event, a table or a template, or receive it from one.
import type { ChannelRule } from '../../rules/operations';
import { lastStep } from '../../rules/patterns';
import { type AbstractObject, namesOf } from '../heap/object';
import { NO_TAINTS, type Taint } from '../heap/taint';
import { objectValue, UNSET, type Value } from '../heap/value';
import { callValue, isFunction } from '../interpreter/calls';
import { channelBelow, keyedChannel, receive, receiveAll, send } from '../interpreter/channels';
import { classOf } from '../interpreter/classes';
import type { Frame } from '../interpreter/frame';
import { argumentsOf, type Call, callWith, operandValues } from './call';

type CallChannel = Extract<ChannelRule, { call: unknown }>;

const LISTENER_PARAMETERS = 4;
/** Such a key is made up for one purpose, so it means the same on any object. */
const COMPOUND_KEY = /[a-z][A-Z]|\w[:._/-]\w/;

/** Returns what the call's result itself holds. */
export function useChannel(
  frame: Frame,
  call: Call,
  rule: CallChannel,
  result: AbstractObject,
): readonly Taint[] {
  const channel = channelOf(frame, call, rule);
  if (channel === undefined) {
    return NO_TAINTS;
  }
  const isPositional = rule.sends?.endsWith('+') ?? false;
  for (const [position, value] of (rule.sends ? operandValues(frame, call, rule.sends) : []).entries()) {
    send(frame, isPositional ? channelBelow(channel, `#${position}`) : channel, value, rule.kind);
  }
  if (rule.receives === 'callback' && receiveAll(frame, channel).length > 0) {
    const args = Array.from({ length: LISTENER_PARAMETERS }, (_, position) => {
      const own = channelBelow(channel, `#${position}`);
      return objectValue(Object.assign(frame.unknownObject(), { channel: own }), receive(frame, own));
    });
    for (const listener of argumentsOf(call).filter(({ objects }) => objects.some(isFunction))) {
      frame.eitherOf([() => callValue(frame, listener, callWith(call.at, args)), () => UNSET]);
    }
  }
  if (rule.receives !== 'result') {
    return NO_TAINTS;
  }
  result.channel = channel;
  return receive(frame, channel);
}

function channelOf(frame: Frame, call: Call, { name, key, perReceiver }: CallChannel): string | undefined {
  const [value] = operandValues(frame, call, key);
  const word = typeof value?.constant === 'string' ? value.constant : value && nameOf(frame, value);
  if (!word) {
    return undefined;
  }
  const [receiver] = call.receiver?.objects ?? [];
  const scope = (receiver && (classOf(receiver) ?? receiver.address?.[0])) ?? frame.code.file;
  return keyedChannel(name, perReceiver && !COMPOUND_KEY.test(word) ? scope : '', word);
}

/** A class, or what the value is last called. */
function nameOf(frame: Frame, value: Value): string | undefined {
  const [id] = value.objects.flatMap((object) => classOf(object) ?? []);
  return id === undefined
    ? namesOf(value)
        .map(lastStep)
        .find((step) => /^\w+$/.test(step))
    : frame.program.class(id)?.name;
}
