import type { Sink } from '../rule-types';
import { JAX_RS, NO_ENTITIES, SERVLET, SPRING } from './names';

const FILES = 'java.nio.file.Files';
const FILE_UTILS = 'org.apache.commons.io.FileUtils';

/** They open or read the file that their first argument names. */
export const FILE_READERS = [
  'java.io.{FileInputStream,FileReader,RandomAccessFile}',
  'java.util.{zip.ZipFile,jar.JarFile}',
  'java.nio.channels.FileChannel.open',
  `${FILES}.{newInputStream,newBufferedReader,newByteChannel,readAllBytes,readAllLines,readString,lines}`,
  `${FILE_UTILS}.{readFileToString,readFileToByteArray,readLines,openInputStream}`,
  `${SPRING}.core.io.{FileSystemResource,PathResource,ClassPathResource}`,
  '{*.getServletContext(),*ServletContext,*.class,*getClass(),*ClassLoader{,()}}.getResourceAsStream',
];

// Making a `File` or a `Path` is harmless and is how a path gets checked. Only using it counts.
const PATHS: Sink[] = [
  {
    weakness: 'path-traversal',
    operand: '0',
    call: [
      ...FILE_READERS,
      'java.io.{FileOutputStream,FileWriter}',
      `${FILES}.{newOutputStream,newBufferedWriter,write,writeString,delete,deleteIfExists,createFile}`,
      `${FILES}.{createDirectory,createDirectories,list,walk,newDirectoryStream}`,
      `${FILE_UTILS}.{write,writeStringToFile,writeByteArrayToFile,writeLines,openOutputStream}`,
      `${FILE_UTILS}.{forceDelete,deleteQuietly,deleteDirectory,cleanDirectory}`,
      `${SPRING}.web.multipart.MultipartFile.transferTo`,
      `${SERVLET}.http.Part.write`,
      `${SERVLET}.*.getRequestDispatcher`,
      'java.io.File.renameTo',
    ],
  },
  {
    weakness: 'path-traversal',
    operand: '0|1',
    call: [`${FILES}.move`, `${FILE_UTILS}.{copyFile,moveFile}`],
  },
  {
    weakness: 'path-traversal',
    operand: '1',
    call: [`${FILES}.copy`, `${FILE_UTILS}.copyInputStreamToFile`],
  },
  {
    weakness: 'path-traversal',
    operand: '0',
    call: [`${FILES}.copy`, 'java.util.Scanner', 'java.io.{PrintWriter,PrintStream}'],
    when: [{ on: '0', named: ['java.io.File', 'java.nio.file.Path*', '*.toPath()'] }],
  },
  {
    weakness: 'path-traversal',
    operand: 'this',
    call: '{java.io.File,java.io.File.get*File(),*.toFile()}.{exists,delete,createNewFile,mkdir,mkdirs,list,listFiles,renameTo}',
  },
];

const REQUESTS: Sink[] = [
  {
    weakness: 'ssrf',
    operand: 'this',
    call: 'java.net.{URL,URI*.toURL()}.{openConnection,openStream,getContent}',
  },
  {
    weakness: 'ssrf',
    operand: '0',
    call: [
      'java.net.Socket',
      'java.net.http.HttpRequest.newBuilder',
      'java.net.http.HttpRequest.*.uri',
      `${SPRING}.web.client.Rest{Template,Operations}.{{get,post}For{Object,Entity},exchange,execute,put,delete}`,
      `${SPRING}.web.*{WebClient,RestClient}*.{uri,baseUrl,create}`,
      'org.apache.{http.client,hc.client5.http.classic}.methods.Http{Get,Post,Put,Patch,Delete,Head}',
      'okhttp3.Request.Builder*.url',
      'org.jsoup.Jsoup.connect',
      `${JAX_RS}.client.*.target`,
    ],
  },
];

const XML: Sink[] = [
  {
    weakness: 'xxe',
    operand: '0',
    call: [
      'javax.xml.parsers.{DocumentBuilder,SAXParser,*.newDocumentBuilder(),*.newSAXParser()}.parse',
      '{org.xml.sax.XMLReader,*.getXMLReader(),*.createXMLReader()}.parse',
      'javax.xml.stream.XMLInputFactory*.{createXMLStreamReader,createXMLEventReader}',
      'javax.xml.transform.{Transformer,*.newTransformer()}.transform',
      'org.dom4j.io.SAXReader.read',
      'org.jdom{,2}.input.SAXBuilder.build',
    ],
    when: [
      { on: 'this', labelled: NO_ENTITIES, not: true },
      // A document that is already parsed has no entities left to load.
      { on: '0', named: 'javax.xml.transform.dom.DOMSource', not: true },
    ],
  },
];

export const RESOURCE_SINKS: Sink[] = [...PATHS, ...REQUESTS, ...XML];
