import type { ToolAnnotations } from '@modelcontextprotocol/server';
import type { z } from 'zod';
import type { Coordinator, Identity } from '../coordination/commands/index.ts';
import type { Repository } from '../git/repository.ts';

export interface Call {
  repository: Repository;
  identity: Identity;
  /** Reads the base's policy, so a tool that has no need of that still works while it is broken. */
  coordinator: () => Promise<Coordinator>;
}

export interface Reply<Output> {
  /** Whatever the output schema does not name is left out. */
  result: Output & { notices?: string[] };
  text: string;
  /** The call was carried out, and the agent must stop. */
  refused?: boolean;
}

/** A tool as data. The server adds the caller's name to its input, and the caller's notices to its output. */
export interface Tool<Input extends z.ZodRawShape = z.ZodRawShape, Output extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  description: string;
  /** It changes nothing but its caller's sign of life. */
  readOnly?: true;
  /** Whatever its input, it only adds: it removes and overwrites nothing. */
  additive?: true;
  /** A second call with the same input has no further effect. */
  idempotent?: true;
  input: Input;
  output: Output;
  run(input: z.output<z.ZodObject<Input>>, call: Call): Promise<Reply<z.input<z.ZodObject<Output>>>>;
}

export const defineTool = <Input extends z.ZodRawShape, Output extends z.ZodRawShape>(
  tool: Tool<Input, Output>,
): Tool => tool;

/** The specification's hints. No tool reaches beyond the repository and its store. */
export const annotationsOf = ({ readOnly, additive, idempotent }: Tool): ToolAnnotations => ({
  readOnlyHint: readOnly ?? false,
  destructiveHint: !(readOnly ?? additive),
  idempotentHint: readOnly ?? idempotent ?? false,
  openWorldHint: false,
});

export const PLAIN = { colour: false };
