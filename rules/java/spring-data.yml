library: Spring Data and bean copiers
packages: [org.springframework.beans, org.apache.commons.beanutils]

names:
  Saves:
    - <Spring>.data.*Repository.{save,saveAndFlush}
    - "{javax,jakarta}.persistence.EntityManager.{persist,merge}"
    - com.baomidou.mybatisplus.*{BaseMapper,IService,ServiceImpl}.{insert,save,saveOrUpdate,updateById}
  Privilege: /^(roles?|authorities|permissions|privileges|(is)?(super)?admin|(is)?superuser|balance)$/i

sinks:
  - weakness: sql-injection
    call: <Spring>.data.jpa.domain.JpaSort{,.*()}.{unsafe,andUnsafe}
    operand: 0+
    remedy: Use `Sort.by`, which accepts only the entity’s properties.
  - weakness: mass-assignment
    call: <Saves>
    when:
      - { on: 0, declares: <Privilege> }
      - {
          near: /^set(Roles?|Authorities|Permissions|(Is)?(Super)?Admin|Balance)$|^(PreAuthorize|Secured|RolesAllowed|Requires\w+)$/,
          not: true,
        }
    operand: 0
    shallow: true
    confidence: medium
    note: The request is bound to an entity that has a field for a role or a privilege.
    remedy: Bind the request to a class that has only the fields which the caller may set.
  - weakness: mass-assignment
    call: org.apache.commons.beanutils.BeanUtils.populate
    operand: 1
    shallow: true
  - weakness: plain-password
    call: <Saves>
    when:
      [
        { on: 0, declares: /^password$/ },
        { on: 0, declares: /^(user_?name|e_?mail|login(name)?)$/i },
        { on: 0, declares: /^(host|url|port)$/, not: true },
      ]
    operand: 0.password
    alsoFrom: [input]
    confidence: medium
    remedy: Store what a `PasswordEncoder`, such as `BCryptPasswordEncoder`, makes of it.

models:
  - call: ["<Spring>.beans.BeanUtils.copyProperties", cn.hutool.core.bean.BeanUtil.copyProperties]
    writes: { into: 1, from: 0 }
  - call: org.apache.commons.beanutils.{Bean,Property}Utils.{copyProperties,populate}
    writes: { into: 0, from: 1 }

repositories:
  - { base: <Spring>.data.*Repository }

statements:
  - { annotation: "<Spring>.data.*.{Query,NativeQuery}", sql: 0|value }

examples:
  Accounts.java: |
    import org.springframework.data.jpa.repository.JpaRepository;
    import org.springframework.security.crypto.password.PasswordEncoder;
    import org.springframework.web.bind.annotation.*;
    @lombok.Data class Account { String email; String password; String role; }
    @lombok.Data class Note { String text; }
    interface Store<T> extends JpaRepository<T, Long> {}
    @RestController class Accounts {
      Store<Account> accounts;
      Store<Note> notes;
      PasswordEncoder encoder;
      @PostMapping void asGiven(@RequestBody Account account) {
        accounts.save(account); // ! mass-assignment plain-password
      }
      @PostMapping void mended(@RequestBody Account account) {
        account.setRole("user");
        account.setPassword(encoder.encode(account.getPassword()));
        accounts.save(account); // ok
      }
      @PostMapping void note(@RequestBody Note note) {
        notes.save(note); // ok
      }
    }
