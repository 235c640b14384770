import { createHash } from 'node:crypto';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import { Language, Parser } from 'web-tree-sitter';
import { DIST } from './pollux.mjs';

const FINDERS = {
  java: { extension: '.java', find: javaVariables },
  python: { extension: '.py', find: pythonVariables },
};

/**
 * Gives local variables, parameters and fields names without meaning, in place. Functions, classes, strings and
 * comments stay, and so does what belongs to a library. Returns how many names were replaced.
 */
export async function renameVariables(root, language) {
  const { extension, find } = FINDERS[language];
  await Parser.init();
  const parser = new Parser().setLanguage(await Language.load(join(DIST, `tree-sitter-${language}.wasm`)));
  const files = [];
  for (const name of await readdir(root, { recursive: true })) {
    if (extname(name) === extension) {
      const text = await readFile(join(root, name), 'utf8');
      files.push({ name, text, tree: parser.parse(text) });
    }
  }
  const variablesIn = find(files);
  let count = 0;
  for (const file of files) {
    const nodes = variablesIn(file);
    const pieces = nodes.map(
      ({ startIndex, text }, at) => file.text.slice(nodes[at - 1]?.endIndex ?? 0, startIndex) + newName(text),
    );
    await writeFile(join(root, file.name), pieces.join('') + file.text.slice(nodes.at(-1)?.endIndex ?? 0));
    count += nodes.length;
    file.tree.delete();
  }
  return count;
}

/** The same in every file. It has only consonants, so that no word turns up in it. */
function newName(name) {
  const bytes = createHash('sha256').update(name).digest().subarray(0, 8);
  return Array.from(bytes, (byte) => 'bcfghjkmnpvwxz'[byte % 14]).join('');
}

const isField = (node, field) => node.parent.childForFieldName(field)?.id === node.id;
const textsOf = (nodes) => new Set(nodes.map(({ text }) => text));
const allOf = (files, types) => files.flatMap(({ tree }) => tree.rootNode.descendantsOfType(types));
const namesOf = (nodes) => nodes.flatMap((node) => node.childForFieldName('name') ?? []);

const JAVA_DECLARATIONS = [
  'variable_declarator',
  'formal_parameter',
  'catch_formal_parameter',
  'enhanced_for_statement',
  'resource',
  'instanceof_expression',
];
const JAVA_TYPES = ['class_declaration', 'interface_declaration', 'enum_declaration', 'record_declaration'];

function javaVariables(files) {
  const classes = textsOf(namesOf(allOf(files, JAVA_TYPES)));
  const declarators = allOf(files, ['field_declaration', 'constant_declaration']).flatMap((field) =>
    field.childrenForFieldName('declarator'),
  );
  const fields = textsOf(namesOf(declarators));
  return (file) => {
    const lambdaParameters = allOf([file], 'lambda_expression').flatMap((lambda) =>
      lambda.childForFieldName('parameters').descendantsOfType('identifier'),
    );
    const declared = textsOf([...namesOf(allOf([file], JAVA_DECLARATIONS)), ...lambdaParameters]);
    return allOf([file], 'identifier').filter((node) => {
      if (!declared.has(node.text) && !fields.has(node.text)) {
        return false;
      }
      const { parent } = node;
      if (parent.type === 'field_access' && isField(node, 'field')) {
        const owner = parent.childForFieldName('object').text.split('.').at(-1);
        return fields.has(node.text) && (owner === 'this' || classes.has(owner) || declared.has(owner));
      }
      if (isField(node, 'name')) {
        return JAVA_DECLARATIONS.includes(parent.type);
      }
      const isMethod = parent.type === 'method_reference' && node.startIndex > parent.startIndex;
      return (
        !isMethod &&
        !isField(node, 'key') &&
        !['scoped_identifier', 'package_declaration'].includes(parent.type)
      );
    });
  };
}

const PYTHON_SCOPES = ['module', 'function_definition', 'lambda', 'class_definition'];
const PYTHON_PATTERNS = [
  'pattern_list',
  'tuple_pattern',
  'list_pattern',
  'list_splat_pattern',
  'dictionary_splat_pattern',
  'as_pattern_target',
  'parameters',
  'lambda_parameters',
  'typed_parameter',
];
const PYTHON_TARGETS = {
  assignment: 'left',
  augmented_assignment: 'left',
  for_statement: 'left',
  for_in_clause: 'left',
  named_expression: 'name',
  default_parameter: 'name',
  typed_default_parameter: 'name',
};

function isBound(node) {
  const { type } = node.parent;
  return PYTHON_PATTERNS.includes(type) || (type in PYTHON_TARGETS && isField(node, PYTHON_TARGETS[type]));
}

/** Innermost first. */
function scopesAround(node) {
  const scopes = [];
  for (let above = node.parent; above; above = above.parent) {
    if (PYTHON_SCOPES.includes(above.type)) {
      scopes.push(above);
    }
  }
  return scopes;
}

function pythonVariables(files) {
  const moduleOf = ({ name }) => basename(name, '.py');
  const isPlain = (node) => isBound(node) && !node.text.startsWith('__');
  // As `module.name`, by the last part of the module's name.
  const globals = new Set(
    files.flatMap((file) =>
      allOf([file], 'identifier')
        .filter((node) => isPlain(node) && scopesAround(node).length === 1)
        .map(({ text }) => `${moduleOf(file)}.${text}`),
    ),
  );
  const isGlobal = (module, node) => globals.has(`${module.text.split('.').at(-1)}.${node.text}`);
  const functions = textsOf(namesOf(allOf(files, ['function_definition', 'class_definition'])));
  const attributes = allOf(files, 'attribute').map((node) => ({
    name: node.childForFieldName('attribute').text,
    isOwn: node.childForFieldName('object').text === 'self',
    isWritten: isBound(node),
  }));
  // Without types, a field is known only where `self` has it.
  const foreign = new Set(attributes.filter(({ isOwn }) => !isOwn).map(({ name }) => name));
  const fields = new Set(
    attributes.filter(({ name, isWritten }) => isWritten && !foreign.has(name)).map(({ name }) => name),
  );

  /** Undefined unless the identifier binds a name. Otherwise whether that is a variable of the project. */
  function bindsVariable(node) {
    const { parent } = node;
    if (parent.type === 'dotted_name' && /^(aliased_)?import/.test(parent.parent.type)) {
      const module = parent.parent.childForFieldName('module_name');
      return module?.id === parent.id ? undefined : module !== null && isGlobal(module, node);
    }
    if (!isBound(node)) {
      return undefined;
    }
    const [scope] = scopesAround(node);
    // A route's address names the parameters that it fills.
    const decorators = scope.parent?.children.filter(({ type }) => type === 'decorator') ?? [];
    return (
      isPlain(node) &&
      scope.type !== 'class_definition' &&
      !decorators.some(({ text }) => text.includes(`${node.text}>`))
    );
  }

  return (file) => {
    const identifiers = allOf([file], 'identifier');
    const bindings = new Map();
    for (const node of identifiers) {
      const isVariable = bindsVariable(node);
      const key = isVariable !== undefined && `${scopesAround(node)[0].id} ${node.text}`;
      if (key) {
        bindings.set(key, isVariable && bindings.get(key) !== false);
      }
    }
    return identifiers.filter((node) => {
      const { parent, text } = node;
      if (parent.type === 'attribute' && isField(node, 'attribute')) {
        return fields.has(text) || isGlobal(parent.childForFieldName('object'), node);
      }
      if (parent.type === 'keyword_argument' && isField(node, 'name')) {
        return functions.has(parent.parent.parent.childForFieldName('function')?.text);
      }
      if (parent.type.endsWith('_definition') || (parent.type === 'dotted_name' && !bindsVariable(node))) {
        return false;
      }
      return scopesAround(node)
        .map(({ id }) => bindings.get(`${id} ${text}`))
        .find((found) => found !== undefined);
    });
  };
}
